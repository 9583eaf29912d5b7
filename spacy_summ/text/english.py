"""spaCy's English, with the same tokens in less time."""

from typing import Any

from spacy.lang.en import English


class _QuickDefaults(English.Defaults):  # type: ignore[name-defined,misc]
    # spaCy tries some hundred patterns at each letter of a new word. No suffix starts between two
    # letters and no infix on one, so a first test passes over most places.
    suffixes = [f"(?!(?<=[a-zA-Z])[a-zA-Z])(?:{'|'.join(English.Defaults.suffixes or ())})"]
    infixes = [f"(?=[^a-zA-Z])(?:{'|'.join(English.Defaults.infixes or ())})"]


class QuickEnglish(English):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.Defaults = _QuickDefaults
        super().__init__(*args, **kwargs)
        # Users build their own patterns from the usual lists.
        del self.Defaults

"""Plain text, safe to print on a terminal."""

from .citations import SummaryView


def render_text(view: SummaryView) -> str:
    """Give a sentence a line or, in talk, a passage after its speaker's name."""
    lines = [f"[{view.notice}]"] if view.notice else []
    lines += [f"{one.speaker}: {one.text}" if one.speaker else one.text for one in view.citations]
    return "".join(f"{line}\n" for line in lines)

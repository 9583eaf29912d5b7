"""The `summ_points` component."""

from collections import Counter
from numbers import Integral
from statistics import fmean
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..points.claims import Claims
from ..points.groups import Group, find_groups
from ..points.naming import Namer
from ..points.records import check_by, find_duplicates, in_order, values_of
from ..points.space import Embed
from ..text.arrays import count_before
from .extensions import register_extensions
from .points import PointRow, PointsRecord
from .sentences import get_table, release_table
from .state import get_state, stored_sources


class PointFinder:
    """Sets `doc._.summ_points`. It uses the encoder of the pipeline's `summ_embeddings`, if there is one."""

    def __init__(self, nlp: Language, *, top: int = 10, by: str | None = None) -> None:
        if not isinstance(top, Integral) or isinstance(top, bool) or top < 1:
            raise ValueError(f"`top` is {top!r}. Give the most points of each polarity, as 1 or more.")
        if not isinstance(by, str | None):
            raise TypeError(f"`by` is {by!r}. Give 'week', 'month', 'rating' or a metadata key.")
        register_extensions()
        self.nlp, self.top, self.by = nlp, top, by

    def __call__(self, doc: Doc) -> Doc:
        record = self.predict(doc)
        get_state(doc)["points"] = record
        release_table(doc)
        return doc

    def predict(self, doc: Doc) -> PointsRecord:
        table = get_table(doc)
        sources = stored_sources(doc)
        duplicates = find_duplicates(sources)
        voices = np.ones(len(sources), dtype=bool)
        voices[list(duplicates)] = False
        values: list[str | None] = [None] * len(sources)
        if self.by is not None:
            check_by(sources, self.by)
            values = values_of(sources, self.by)
        totals = Counter(value for value, counts in zip(values, voices, strict=True) if counts)
        names = in_order({value for value in totals if value is not None})
        rows: list[PointRow] = []
        if len(table.term):
            claims = Claims(table, [source.rating for source in sources])
            clauses, name = claims.clauses, Namer(claims)
            for group in self._top(find_groups(claims, voices, self._embed(claims))):
                group = group.once_a_source(claims)
                label, quoted = name(group)
                makers = clauses.source[group.clauses].tolist()
                ratings = [rating for index in makers if (rating := sources[index].rating) is not None]
                counts = Counter(values[index] for index in makers)
                # The quotation first, then the most typical.
                order = group.clauses[np.lexsort((-group.fit, group.clauses != quoted))]
                rows.append(
                    {
                        "label": label,
                        "polarity": group.polarity,
                        "rating": fmean(ratings) if ratings else None,
                        "by": None if self.by is None else [[key, counts[key], totals[key]] for key in names],
                        "quote": clauses.text(quoted),
                        "starts": clauses.start_char[order].tolist(),
                        "ends": clauses.end_char[order].tolist(),
                    }
                )
        return {"lang": table.lang, "duplicates": [list(pair) for pair in duplicates.items()], "points": rows}

    def _top(self, groups: list[Group]) -> list[Group]:
        places = count_before(np.array([group.polarity for group in groups]))
        return [group for group, place in zip(groups, places, strict=True) if place < self.top]

    def _embed(self, claims: Claims) -> Embed | None:
        for name, component in self.nlp.pipeline:
            if self.nlp.get_pipe_meta(name).factory == "summ_embeddings":
                encoder: Any = component
                return lambda rows: encoder.embed(
                    [" ".join(claims.clauses.text(row).split()) for row in rows]
                )
        return None

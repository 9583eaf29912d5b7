"""The `summ_points` component."""

from itertools import compress
from statistics import fmean
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..points.claims import Claims
from ..points.groups import find_groups
from ..points.naming import Namer
from ..points.records import Trend, find_duplicates
from ..points.space import Embed
from ..text.arrays import count_before
from .extensions import register_extensions
from .points import PointRow, PointsRecord
from .sentences import get_table, release_table
from .state import get_state, source_rows, stored_sources


class PointFinder:
    """Sets `doc._.summ_points`. It uses the encoder of the pipeline's `summ_embeddings`, if there is one."""

    def __init__(self, nlp: Language, *, top: int = 10, by: str | None = None) -> None:
        if not isinstance(top, int | np.integer) or top < 1:
            raise ValueError(f"`top` is {top!r}. Give the most points of each polarity, as 1 or more.")
        if not isinstance(by, str | None):
            raise TypeError(f"`by` is {by!r}. Give 'week', 'month', 'rating' or a metadata key.")
        register_extensions()
        self.nlp: Language = nlp
        self.top: int = int(top)
        self.by: str | None = by

    def __call__(self, doc: Doc) -> Doc:
        record = self.predict(doc)
        get_state(doc)["points"] = record
        release_table(doc)
        return doc

    def predict(self, doc: Doc) -> PointsRecord:
        table, rows = get_table(doc), source_rows(doc)
        duplicates = find_duplicates(table.text, rows)
        voices = np.ones(len(rows), dtype=bool)
        voices[list(duplicates)] = False
        trend = None if self.by is None else Trend(stored_sources(doc), self.by, voices)
        points: list[PointRow] = []
        if len(table.term):
            claims = Claims(table, [row["rating"] for row in rows])
            clauses, name = claims.clauses, Namer(claims)
            groups = find_groups(claims, voices, self._embed(claims))
            places = count_before(np.array([group.polarity for group in groups]))
            for group in (group.once_a_source(claims) for group in compress(groups, places < self.top)):
                label, quoted = name(group)
                makers = clauses.source[group.clauses].tolist()
                ratings = [rating for index in makers if (rating := rows[index]["rating"]) is not None]
                order = group.clauses[np.lexsort((-group.fit, group.clauses != quoted))]
                points.append(
                    {
                        "label": label,
                        "polarity": group.polarity,
                        "rating": fmean(ratings) if ratings else None,
                        "by": None if trend is None else trend.among(makers),
                        "quote": clauses.text(quoted),
                        "starts": clauses.start_char[order].tolist(),
                        "ends": clauses.end_char[order].tolist(),
                    }
                )
        return {"lang": table.lang, "duplicates": list(map(list, duplicates.items())), "points": points}

    def _embed(self, claims: Claims) -> Embed | None:
        for name, component in self.nlp.pipeline:
            if self.nlp.get_pipe_meta(name).factory == "summ_embeddings":
                encoder: Any = component
                return lambda rows: encoder.embed(
                    [" ".join(claims.clauses.text(row).split()) for row in rows]
                )
        return None

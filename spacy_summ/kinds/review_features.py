"""Features that tell a point, and above all a complaint, that several reviewers share."""

import numpy as np

from ..lang.opinion import negated, opinion_counts
from ..methods.interface import Task
from ..text.arrays import maximum_by
from ..text.tokens import CAPITAL, DIGIT, FIRST_PERSON, NEGATION, NEGATIVE, POSITIVE

_SAMPLE = 500


def review_features(task: Task) -> dict[str, np.ndarray]:
    """The mood of each sentence and its review, and how far other reviews, or their complaints, echo it."""
    table = task.table
    bag = table.bag
    praise, blame = opinion_counts(table, negated(table))
    negations = table.count_flag(NEGATION)
    against = blame + negations / 3
    negativity = against / (against + praise + 0.5)
    by_source = np.bincount(table.source, against), np.bincount(table.source, praise)
    review = (by_source[0] / (by_source[0] + by_source[1] + 1))[table.source]
    weight = (0.7 * negativity + 0.3 * review) * table.counted

    # How negatively the other reviews use each term.
    cells, cell = np.unique(bag.term * table.n_sources + table.source[bag.sentence], return_inverse=True)
    own = maximum_by(cell, weight[bag.sentence], len(cells))
    holders = table.source_counts[bag.term] - 1
    elsewhere = np.bincount(cells // table.n_sources, own, table.n_terms)[bag.term] - own[cell]
    echo = np.log1p(elsewhere * 8 / max(table.n_voices, 8)) * elsewhere / (holders + 0.5)
    blaming = maximum_by(table.term, table.flags & NEGATIVE > 0, table.n_terms)[bag.term]
    vectors = table.term_vectors
    shared = np.log1p(holders * 8 / max(table.n_voices, 8))
    judging = maximum_by(table.term, table.flags & (NEGATIVE | POSITIVE) > 0, table.n_terms)[bag.term]
    features = {
        "first_person": np.log1p(table.count_flag(FIRST_PERSON)),
        "names": np.log1p(table.count_flag(CAPITAL | DIGIT)),
        "opens": table.rank == 0,
        "shared": np.log1p(np.bincount(bag.sentence, shared, len(table))),
        "shared_share": np.bincount(bag.sentence, shared * vectors**2, len(table)),
        "shared_opinion": np.log1p(np.bincount(bag.sentence, shared * judging, len(table))),
        "blame": np.log1p(blame),
        "praise": np.log1p(praise),
        "negations": np.log1p(negations),
        "negativity": negativity,
        "review": review,
        "overall": np.full(len(table), negativity.mean()),
        "words": np.log(table.words),
        "echo": maximum_by(bag.sentence, echo, len(table)),
        "echo_sum": np.bincount(bag.sentence, echo * vectors, len(table)),
        "echo_blame": maximum_by(bag.sentence, echo * blaming, len(table)),
    }
    if (embeddings := task.embeddings) is not None:
        others = (-weight).argsort(kind="stable")[:_SAMPLE]
        cosines = (embeddings @ embeddings[others].T) * (table.source[:, None] != table.source[others])
        closeness = np.maximum(cosines - 0.2, 0) ** 2
        features["echo_meaning"] = (np.maximum(cosines, 0) * weight[others]).max(axis=1)
        features["shared_meaning"] = np.log(closeness.sum(axis=1) * 30 / len(others) + 0.05)
        features["closest_meaning"] = cosines.max(axis=1)
        features["mood_nearby"] = closeness @ weight[others] / (closeness.sum(axis=1) + 0.02)
    return features


def style_features(task: Task) -> dict[str, np.ndarray]:
    """How each sentence's embedding differs from the input's mean. Only the English encoder's are learnt."""
    if task.embeddings is None or task.table.lang != "en":
        return {}
    return {f"dimension_{i}": row for i, row in enumerate((task.embeddings - task.embeddings.mean(axis=0)).T)}

"""Group an input's clauses into points: one claim and one polarity each."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .claims import Claims
from .cluster import Grain, cluster
from .space import Embed, Space

FIRM = 0.25  # the least polarity, either way, of praise or blame
_OPINION_SHARE = 0.3
_LEANING = 0.05
_MIXED = 0.15
# People praise broadly ("the staff") and complain or ask about particulars ("the card was declined").
_PRAISE = Grain(centring=0.6, link=0.15, floor=0.52, same_name=0.3)
_BLAME = Grain(centring=1.0, link=0.27, floor=0.58, same_name=0.3)
_OTHER = Grain(centring=1.0, link=0.3, floor=0.46, same_name=0.0)
_CHANCE = 1 / 12  # times the root of the number of sources: fewer than that agree by chance


class Group(NamedTuple):
    """The clauses that make one point: for each source, the one that fits best. They are in input order."""

    polarity: str
    clauses: np.ndarray
    fit: np.ndarray
    is_general: bool = False


def find_groups(claims: Claims, voices: np.ndarray, embed: Embed | None = None) -> list[Group]:
    """The points that two or more of the sources marked in `voices` make, the most mentioned first."""
    polarity, counted = claims.polarity, voices[claims.clauses.source]
    praise, blame = polarity > FIRM, polarity < -FIRM
    usable = counted & claims.is_particular
    groups = []
    for name, side in (("positive", praise), ("negative", blame)):
        clauses = np.flatnonzero(counted & claims.is_general & side)
        groups.append(Group(name, clauses, np.ones(len(clauses)), is_general=True))
    is_opinion = praise.sum() > _OPINION_SHARE * len(praise)
    if is_opinion:
        groups += [Group("positive", *found) for found in _topics(claims, usable & praise, _PRAISE, embed)]
    for clauses, fit in _topics(claims, usable & ~(praise & is_opinion), _BLAME if is_opinion else _OTHER, embed):
        good, bad = praise[clauses], blame[clauses]
        if 2 * good.sum() < len(good) and bad.mean() < _MIXED:
            good = bad = np.zeros(len(clauses), dtype=bool)  # A few stray words make no opinion of a question.
        elif 2 * bad.sum() >= (~good).sum():
            bad = ~good & (polarity[clauses] < (_LEANING if is_opinion else FIRM))
        elif not is_opinion and 2 * good.sum() < len(good) and good.mean() < _MIXED:
            good = bad = np.zeros(len(clauses), dtype=bool)
        for name, part in (("positive", good), ("negative", bad), ("neutral", ~good & ~bad)):
            groups.append(Group(name, clauses[part], fit[part]))
    groups = [_once_a_source(group, claims.clauses.source) for group in groups]
    return sorted(
        (group for group in groups if len(group.clauses) >= max(2, _CHANCE * voices.sum() ** 0.5)), key=lambda group: -len(group.clauses)
    )


def _topics(
    claims: Claims, chosen: np.ndarray, grain: Grain, embed: Embed | None
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The chosen clauses by what they are about, each with how well it fits."""
    members = np.flatnonzero(chosen)
    if len(members) < 2:
        return
    label, fit = cluster(Space(claims, members, embed), claims.terms[members], claims.same_words[members], grain)
    for rows in (label == found for found in np.unique(label[label >= 0])):
        yield members[rows], fit[rows]


def _once_a_source(group: Group, source: np.ndarray) -> Group:
    best_first = (-group.fit).argsort(kind="stable")
    kept = best_first[np.unique(source[group.clauses[best_first]], return_index=True)[1]]
    return group._replace(clauses=group.clauses[kept], fit=group.fit[kept])

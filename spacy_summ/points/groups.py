"""Group an input's clauses into points: one claim and one polarity each."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .claims import Claims
from .cluster import Grain, cluster
from .space import Embed, Space

FIRM = 0.25  # the least polarity, either way, of praise or blame
_OPINION_SHARE = 0.3
_MIXED = 0.15
# People praise broadly ("the staff") and complain or ask about particulars ("the card was declined").
_PRAISE = Grain(centring=0.6, link=0.18, floor=0.35)
_OTHER = Grain(centring=1.0, link=0.3, floor=0.35)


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
    if praise.sum() > _OPINION_SHARE * len(praise):
        groups += [Group("positive", *found) for found in _topics(claims, usable & praise, _PRAISE, embed)]
        for clauses, fit in _topics(claims, usable & ~praise, _OTHER, embed):
            part = blame[clauses]
            groups += [
                Group("negative", clauses[part], fit[part]),
                Group("neutral", clauses[~part], fit[~part]),
            ]
    else:
        for clauses, fit in _topics(claims, usable, _OTHER, embed):
            good, bad = praise[clauses], blame[clauses]
            if min(good.mean(), bad.mean()) > _MIXED or good.mean() > 0.5:
                groups.append(Group("positive", clauses[good], fit[good]))
                clauses, fit, bad = clauses[~good], fit[~good], bad[~good]
            groups.append(Group("negative" if 2 * bad.sum() > len(bad) else "neutral", clauses, fit))
    groups = [_once_a_source(group, claims.clauses.source) for group in groups]
    return sorted(
        (group for group in groups if len(group.clauses) > 1), key=lambda group: -len(group.clauses)
    )


def _topics(
    claims: Claims, chosen: np.ndarray, grain: Grain, embed: Embed | None
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The chosen clauses by what they are about, each with how well it fits."""
    members = np.flatnonzero(chosen)
    if len(members) < 2:
        return
    found = cluster(Space(claims, members, embed), claims.same_words[members], grain)
    for label in np.unique(found.label[found.label >= 0]):
        rows = found.label == label
        yield members[rows], found.fit[rows]


def _once_a_source(group: Group, source: np.ndarray) -> Group:
    best_first = (-group.fit).argsort(kind="stable")
    kept = best_first[np.unique(source[group.clauses[best_first]], return_index=True)[1]]
    return group._replace(clauses=group.clauses[kept], fit=group.fit[kept])

"""Group an input's clauses into points: one claim and one polarity each."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..text.arrays import scaled
from .claims import Claims
from .cluster import Grain, cluster
from .space import Embed, Space, Weighting

FIRM = 0.3  # the least polarity, either way, of praise or blame
_LEANING = 0.15
# Reviews have this share of praise, or of words of praise and blame. Tickets and arguments have less.
_PRAISE_SHARE, _VERDICT_SHARE = 0.2, 0.4
_UNUSUAL = 0.3  # the fit that general praise or blame loses if nobody else words it so
_NAME_SHARE = 0.4  # of a point's clauses have the word that it goes by
_STRAY = 0.15  # of a topic's clauses may lean one way without being a point of their own
_CHANCE = 1 / 12  # times the root of the number of sources: fewer than that may agree by chance
# People praise broadly ("the staff"), and complain or ask about particulars ("my order is late").
_PRAISE = (
    Weighting(common=1.0, flatten=0.3),
    Grain(centring=0.7, link=0.15, floor=0.58, sample=1200, same_name=0.35),
)
_BLAME = Weighting(0.6, 0.7), Grain(centring=1.0, link=0.3, floor=0.58, same_name=0.55, own_word=0.5)
_OTHER = Weighting(0.5, 0.7), Grain(centring=1.0, link=0.32, floor=0.44)


class Group(NamedTuple):
    """The clauses that make one point, in input order, and how well each fits it."""

    polarity: str
    clauses: np.ndarray
    fit: np.ndarray
    is_general: bool = False

    def part(self, rows: np.ndarray, polarity: str | None = None) -> "Group":
        return Group(polarity or self.polarity, self.clauses[rows], self.fit[rows], self.is_general)

    def once_a_source(self, claims: Claims) -> "Group":
        """Only each source's best clause."""
        best_first = (-self.fit).argsort(kind="stable")
        sources = claims.clauses.source[self.clauses[best_first]]
        return self.part(best_first[np.unique(sources, return_index=True)[1]])


def find_groups(claims: Claims, voices: np.ndarray, embed: Embed | None = None) -> list[Group]:
    """The points that several of the sources marked in `voices` make, the most mentioned first."""
    source = claims.clauses.source
    counted, praise, blame = voices[source], claims.polarity > FIRM, claims.polarity < -FIRM
    groups = []
    for polarity, side in (("positive", praise), ("negative", blame)):
        clauses = np.flatnonzero(counted & claims.is_general & side)
        copies = np.bincount(claims.same_words[clauses])[claims.same_words[clauses]]
        groups.append(Group(polarity, clauses, 1 - _UNUSUAL * (1 - scaled(np.log(copies))), is_general=True))
    usable = counted & claims.is_particular
    of_opinions = bool(praise.mean() > _PRAISE_SHARE or claims.has_verdict.mean() > _VERDICT_SHARE)
    if of_opinions:
        praised = _topics(claims, usable & praise, embed, *_PRAISE)
        groups += [topic._replace(polarity="positive") for topic in praised]
        usable &= ~praise
    for topic in _topics(claims, usable, embed, *(_BLAME if of_opinions else _OTHER)):
        groups += (_opinions if of_opinions else _requests)(topic, claims)
    if of_opinions:
        groups = _one_a_name(groups, claims)
    counts = np.array([len(np.unique(source[group.clauses])) for group in groups])
    fewest = max(2, _CHANCE * voices.sum() ** 0.5)
    return [groups[index] for index in (-counts).argsort(kind="stable") if counts[index] >= fewest]


def _topics(
    claims: Claims, chosen: np.ndarray, embed: Embed | None, weighting: Weighting, grain: Grain
) -> Iterator[Group]:
    """The chosen clauses by what they are about."""
    members = np.flatnonzero(chosen)
    if len(members) > 1:
        space = Space(claims, members, embed, weighting)
        label, fit = cluster(space, claims.terms[members], claims.same_words[members], grain)
        everything = Group("neutral", members, fit)
        yield from (everything.part(label == found) for found in np.unique(label[label >= 0]))


def _one_a_name(groups: list[Group], claims: Claims) -> list[Group]:
    """To a reader, two verdicts that go by the same word are one point twice. Join them."""
    named: dict[object, list[Group]] = {}
    for index, group in enumerate(groups):
        holders = claims.terms[group.clauses].sum(axis=0)
        has_name = holders.max() > _NAME_SHARE * len(group.clauses) and len(group.clauses) > 1
        named.setdefault((group.polarity, holders.argmax()) if has_name else index, []).append(group)
    joined = []
    for parts in named.values():
        clauses, fit = np.concatenate([p.clauses for p in parts]), np.concatenate([p.fit for p in parts])
        joined.append(parts[0]._replace(clauses=clauses, fit=fit).part(clauses.argsort()))
    return joined


def _opinions(topic: Group, claims: Claims) -> list[Group]:
    """A topic of reviews that is no praise, as a complaint and as a neutral point."""
    polarity = claims.polarity[topic.clauses]
    if 2 * np.count_nonzero(polarity < -FIRM) >= len(polarity):
        # Where most complain, so does what leans that way. The rest may be faint praise.
        return [topic.part(polarity < -_LEANING, "negative")]
    neutral = (polarity >= -FIRM) & ~claims.is_background[topic.clauses]
    return [topic.part(polarity < -FIRM, "negative"), topic.part(neutral)]


def _requests(topic: Group, claims: Claims) -> list[Group]:
    """A topic of tickets or answers. "Where is my order?" and "My order is not here" are one point."""
    polarity = claims.polarity[topic.clauses]
    good, bad = polarity > FIRM, polarity < -FIRM
    rest = "negative" if 2 * bad.sum() >= (~good).sum() else "neutral"
    if rest == "neutral" and 2 * good.sum() < len(good) and min(good.mean(), bad.mean()) < _STRAY:
        return [topic]
    return [topic.part(good, "positive"), topic.part(~good, rest)]

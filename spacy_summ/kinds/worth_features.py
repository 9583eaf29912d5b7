"""What the models of worth know of each sentence and each concept."""

import re

import numpy as np

from ..lang.rules import rules_for
from ..methods.coverage.concepts import Concepts
from ..methods.interface import Task
from ..signals.relevance import centroid_cosines
from ..text.arrays import maximum_by, run_starts, running_total, scaled
from ..text.table import Table
from ..text.tokens import CAPITAL, DIGIT, FIRST_PERSON
from .outline import outline_of

Features = dict[str, np.ndarray]
_ROLES = ("opening", "closing", "results", "aside")
_OPENING_WORDS, _ENDING_WORDS = 300, 200
_STRETCHES = 12  # equal parts of the text, over which a term's spread is counted
_CUE_SHARPNESS = 1.5


def matching(table: Table, pattern: str | re.Pattern[str]) -> np.ndarray:
    """True for the sentences in which a pattern, or the language's pattern of that name, finds a match."""
    compiled = rules_for(table.lang).pattern(pattern) if isinstance(pattern, str) else pattern
    starts = [match.start() for match in compiled.finditer(table.text)]
    found = np.zeros(len(table), dtype=bool)
    found[np.maximum(table.start_char.searchsorted(starts, "right") - 1, 0)] = True
    return found


def title_terms(task: Task) -> np.ndarray:
    """For each term, whether a source's title has it. Without a title, an opening heading stands in."""
    table = task.table
    found = np.zeros(table.n_terms, dtype=bool)
    if task.read is not None and any(task.titles):
        terms = table.query(task.read(" ".join(filter(None, task.titles)))).term
        found[terms[terms >= 0]] = True
    elif task.once(outline_of).has_title:
        found[table.term[: table.offsets[1]]] = True
    return found & ~table.stop


def place_features(task: Task, body: np.ndarray) -> Features:
    """Where a sentence stands in the body and in its section."""
    table, outline = task.table, task.once(outline_of)
    section, total = outline.section, running_total(table.words * body)
    before, after = total[:-1], total[-1] - total[1:]
    section_words = np.bincount(section, table.words * body)
    in_section = before - running_total(section_words)[section]
    number = (section_words > 0).cumsum()
    roles = {role: outline.under(role) for role in _ROLES}
    roles["opening"] |= outline.under("summary")
    return roles | {
        "place": before / max(total[-1], 1),
        "before": np.log1p(before / 20),
        "after": np.log1p(after / 20),
        "section_before": np.log1p(in_section / 20),
        "section_after": np.log1p(np.maximum(section_words[section] - in_section - table.words, 0) / 20),
        "first_section": number[section] <= 1,
        "last_section": number[section] == number[-1],
        "has_sections": np.full(len(table), number[-1] > 2),
        "opens_paragraph": run_starts(table.paragraph),
    }


def form_features(table: Table) -> Features:
    """What a sentence looks like, whatever it is about."""
    terms = np.maximum(np.diff(table.offsets), 1)
    letters = (table.tokens.end - table.tokens.start)[table.token] * (table.flags & DIGIT == 0)
    return {
        "words": np.log(table.words),
        "letters": np.bincount(table.sentence, letters, len(table)) / (table.end_char - table.start_char),
        "marks": (table.end - table.start) / terms,
        "digits": table.count_flag(DIGIT) / terms,
        "capitals": table.count_flag(CAPITAL) / terms,
        "stop_words": np.bincount(table.sentence, table.stop[table.term], len(table)) / terms,
        "first_person": table.count_flag(FIRST_PERSON) > 0,
    }


def topic_features(task: Task, body: np.ndarray) -> Features:
    """How near a sentence is to the title, the opening, the ending and the whole."""
    table, bag = task.table, task.table.bag
    total = running_total(table.words * body)
    views = {
        "whole": body * 1.0,
        "opening": body * np.exp(-total[:-1] / _OPENING_WORDS),
        "ending": body * np.exp((total[1:] - total[-1]) / _ENDING_WORDS),
    }
    features = {f"near_{name}": nearness(table, weights, body) for name, weights in views.items()}
    title = task.once(title_terms) * table.rarity
    in_title = np.bincount(bag.sentence, title[bag.term], len(table))
    headed = np.bincount(bag.term, task.once(outline_of).is_heading[bag.sentence], table.n_terms) > 0
    holders = np.bincount(bag.term, body[bag.sentence], table.n_terms)
    first_use = len(table) - maximum_by(
        bag.term, (len(table) - bag.sentence) * body[bag.sentence], table.n_terms
    )
    stretch = np.minimum(total[:-1] * _STRETCHES // max(total[-1], 1), _STRETCHES - 1)
    cells = np.unique((bag.term * _STRETCHES + stretch[bag.sentence])[body[bag.sentence]])
    spread = np.bincount(cells // _STRETCHES, minlength=table.n_terms) / _STRETCHES
    size = np.diff(bag.offsets) + 3

    def mean(values: np.ndarray) -> np.ndarray:
        return np.bincount(bag.sentence, values, len(table)) / size

    return features | {
        "title": in_title / max(title.sum(), 1),
        "title_density": mean(title[bag.term] > 0),
        "has_title": np.full(len(table), title.any()),
        "heading_density": mean(headed[bag.term]),
        "spread": mean(spread[bag.term]),
        "used_once": mean(holders[bag.term] <= 1),
        "introduces": mean((first_use[bag.term] == bag.sentence) * scaled(np.log1p(holders))[bag.term]),
    }


def nearness(table: Table, weights: np.ndarray, body: np.ndarray) -> np.ndarray:
    """Each sentence's cosine to a weighted sum of the others, in standard deviations of the body's."""
    cosines = centroid_cosines(table, weights)
    length = cosines @ weights
    return standard_scores(cosines - weights * (np.diff(table.bag.offsets) > 0) / max(length, 1e-6), body)


def standard_scores(values: np.ndarray, body: np.ndarray) -> np.ndarray:
    return (values - values[body].mean()) / (values[body].std() + 1e-6)


def cue_features(table: Table, cues: np.ndarray, body: np.ndarray) -> Features:
    """A sentence's cues, those of its neighbours, and its nearness to the sentences with the best."""
    standard = standard_scores(cues, body)
    padded = np.pad(cues * body, 2)
    return {
        "cues": cues,
        "cues_standard": standard,
        "cues_before": (2 * padded[1:-3] + padded[:-4]) / 3,
        "cues_after": (2 * padded[3:-1] + padded[4:]) / 3,
        "near_cues": nearness(table, body * scaled(np.exp(_CUE_SHARPNESS * standard.clip(-3, 3))), body),
        "has_cues": np.full(len(table), cues.any()),
    }


def concept_features(task: Task, concepts: Concepts, worth: np.ndarray, body: np.ndarray) -> Features:
    """How much of the worthiest sentences holds a concept, and what kind of concept it is."""
    table = task.table
    first = (concepts.use == 0) & body[concepts.sentence]
    concept, sentence = concepts.concept[first], concepts.sentence[first]

    def share(weights: np.ndarray) -> np.ndarray:
        weights = weights / max(weights @ (table.words * body), 1e-12)
        return np.log(np.bincount(concept, weights[sentence], concepts.size) + 1e-5)

    def of_both(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        left, right = values[concepts.left], values[concepts.right]
        return np.append(values, np.minimum(left, right)), np.append(values, np.maximum(left, right))

    features = {
        "is_bigram": concepts.is_bigram,
        "holders": np.log1p(np.bincount(concept, minlength=concepts.size)),
        "share": share(np.ones(len(table))),
        "worth_share": share(worth),
        "best_share": share(worth**3),
        "best": maximum_by(concept, worth[sentence], concepts.size),
        "size": np.full(concepts.size, np.log1p(table.words @ body)),
    }
    for name, values in (
        ("stop", table.stop),
        ("title", task.once(title_terms)),
        ("name", table.is_name),
        ("digit", np.bincount(table.term, table.flags & DIGIT > 0) > 0),
        ("term_share", features["worth_share"][: table.n_terms]),
    ):
        features[f"{name}_both"], features[f"{name}_either"] = of_both(values)
    return features

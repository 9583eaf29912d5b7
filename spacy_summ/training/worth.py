"""Train what a kind of long input prefers: its cue phrases, its sentences' worth and its concepts' rates."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..kinds.cues import cue_keys, cue_places, find_cues
from ..kinds.outline import outline_of
from ..kinds.registry import KIND_CLASSES
from ..kinds.worth import Learnt
from ..kinds.worth_features import Features, concept_features, cue_features
from ..methods.coverage.concepts import Concepts
from ..methods.coverage.objective import Objective
from ..models.regressor import Regressor, Weights, build_network, set_weights
from ..output_file import write_output
from ..text.tokens import lexicon_for
from .coverage import mean_counts
from .examples import Example, read_examples
from .fit import Rows, fit, sample

_MOST_CUES = 2500
_CUE_PENALTY = 300
_CUE_SHARE = 0.03  # of a corpus's texts must have a cue, and of a second corpus's if there are several
_FOLDS = 3
_CONJUGATE_STEPS = 25
_WITHOUT_CUES = 0.2  # of the texts are shown as in a language that has none
_PADDING = 8  # words, added to a sentence's length, so that a short one does not match by chance
_BEST = 3  # sentences, whose overlap is the scale of the others'
_CONCEPTS_PER_TEXT = 400


@dataclass
class Lesson:
    """One text, and how much of each concept and sentence its references use."""

    example: Example
    kind: Learnt
    weight: float
    concepts: Concepts
    counts: np.ndarray
    target: np.ndarray
    features: Features


def lessons_from(name: str, examples: Sequence[Example]) -> list[Lesson]:
    """A corpus weighs as the root of its size."""
    sizes = Counter(example.group for example in examples)
    lessons = []
    for example in examples:
        kind = KIND_CLASSES[name](replace(example.task, query=None), Weights((), {}))
        assert isinstance(kind, Learnt)
        concepts = Concepts(kind.table)
        counts = mean_counts(concepts, example)
        overlap = Objective(
            concepts, counts * ~concepts.is_stop_pair, np.where(kind.table.stop, 0.1, 0.6)
        ).alone
        overlap = overlap * kind.body / (kind.table.words + _PADDING)
        target = np.minimum(overlap / max(np.sort(overlap)[-_BEST:].mean(), 1e-6), 1) ** 2
        weight = sizes[example.group] ** -0.5
        lessons.append(Lesson(example, kind, weight, concepts, counts, target, kind.worth_features()))
    return lessons


def choose_cues(lessons: Sequence[Lesson]) -> list[str]:
    """The cues that most texts have. Two corpora must use each, which keeps a subject's own words out."""
    groups: dict[str, list[np.ndarray]] = {}
    for lesson in lessons:
        _, keys = cue_keys(lesson.kind.table, lesson.kind.task.once(outline_of))
        groups.setdefault(lesson.example.group, []).append(np.unique(keys))
    keys = np.unique(np.concatenate([np.concatenate(texts) for texts in groups.values()]))
    shares = [
        np.bincount(keys.searchsorted(np.concatenate(texts)), minlength=len(keys)) / len(texts)
        for texts in groups.values()
    ]
    share = np.sort(shares, axis=0)[-min(2, len(groups))]
    best = (-share).argsort(kind="stable")[:_MOST_CUES]
    return sorted(_spell(keys[best[share[best] >= _CUE_SHARE]], lessons))


def _spell(wanted: np.ndarray, lessons: Sequence[Lesson]) -> Iterator[str]:
    """The names of cues, from the first text that has each. Figures and names are no cues."""
    for lesson in lessons:
        table, outline = lesson.kind.table, lesson.kind.task.once(outline_of)
        keys, first = np.unique(cue_keys(table, outline)[1], return_index=True)
        found = np.isin(keys, wanted)
        wanted, start = np.setdiff1d(wanted, keys[found]), 0
        for place, sentences, spelling in cue_places(table, outline):
            for row in first[found & (start <= first) & (first < start + len(sentences))] - start:
                tokens = table.token[[rows[row] for rows in spelling]]
                words = [table.text[table.tokens.start[at] : table.tokens.end[at]].lower() for at in tokens]
                if all(map(str.isalpha, words)):
                    yield " ".join([table.lang, place, *lexicon_for(table.lang).stem(words)])
            start += len(sentences)
        if not len(wanted):
            return


def _ridge(
    rows: np.ndarray, columns: np.ndarray, target: np.ndarray, weight: np.ndarray, size: int
) -> np.ndarray:
    """Weighted ridge regression on a sparse matrix of ones, by preconditioned conjugate gradients."""
    diagonal = np.bincount(columns, weight[rows], size) + _CUE_PENALTY
    solution, residual = np.zeros(size), np.bincount(columns, (weight * target)[rows], size) * 1.0
    direction = residual / diagonal
    for _ in range(_CONJUGATE_STEPS):
        predicted = np.bincount(rows, direction[columns], len(target))
        moved = np.bincount(columns, (weight * predicted)[rows], size) + _CUE_PENALTY * direction
        if (error := residual @ (residual / diagonal)) < 1e-12:
            break
        step = error / (direction @ moved)
        solution, residual = solution + step * direction, residual - step * moved
        direction = residual / diagonal + residual @ (residual / diagonal) / error * direction
    return solution


def train_cues(lessons: Sequence[Lesson]) -> tuple[Regressor, list[np.ndarray]]:
    """The cue model, and each text's scores by a model that has not seen it."""
    names = choose_cues(lessons)
    sizes = [len(lesson.target) for lesson in lessons]
    starts = np.cumsum([0, *sizes])
    found = [find_cues(each.kind.table, each.kind.task.once(outline_of), names) for each in lessons]
    rows = np.concatenate([sentences + start for (sentences, _), start in zip(found, starts, strict=False)])
    columns = np.concatenate([cues for _, cues in found])
    target = np.concatenate([each.target - each.target[each.kind.body].mean() for each in lessons])
    weight = np.concatenate([each.kind.body * each.weight / each.kind.body.sum() for each in lessons])
    weight /= weight.mean()
    fold = np.arange(len(lessons)).repeat(sizes) % _FOLDS
    unseen, solutions = np.zeros(len(target)), []
    for held_out in range(_FOLDS):
        kept = fold[rows] != held_out
        solutions.append(_ridge(rows[kept], columns[kept], target, weight, len(names)))
        unseen += np.bincount(rows[~kept], solutions[-1][columns[~kept]], len(target))
    network = build_network([len(names)])
    set_weights(network, np.mean(solutions, axis=0)[None], np.zeros(1))
    bounds = np.zeros(len(names), dtype=np.float32)
    return Regressor(tuple(names), bounds, bounds + 1, network), np.split(unseen, starts[1:-1])


def train_worth(name: str, lessons: Sequence[Lesson], seed: int = 0) -> dict[str, Regressor]:
    """The three regressors that the `Learnt` kind of this name reads."""
    random = np.random.default_rng(seed)
    cue_model, cues = train_cues(lessons)
    described = [
        each.features | cue_features(each.kind.table, own * (random.random() > _WITHOUT_CUES), each.kind.body)
        for each, own in zip(lessons, cues, strict=True)
    ]
    sentences = [
        Rows(features, each.target, each.kind.body * each.weight / np.sqrt(each.kind.body.sum()))
        for each, features in zip(lessons, described, strict=True)
    ]
    worth = fit(sentences, loss="logistic", hidden=(48, 16), steps=4000, decay=3e-4, seed=seed)
    concepts = []
    for each, features in zip(lessons, described, strict=True):
        scores = worth.probability(features, len(each.target)) * each.kind.body
        features = concept_features(each.kind.task, each.concepts, scores, each.kind.body)
        interest = np.exp(features["worth_share"] / 2) * (1 + 2 * (each.counts > 0))
        chance = interest * _CONCEPTS_PER_TEXT / interest.sum()
        concepts.append(sample(features, each.counts * 100 / each.example.words, each.weight, chance, random))
    rates = fit(concepts, loss="poisson", hidden=(24,), steps=4000, decay=1e-4, seed=seed)
    return {f"{name}_cues": cue_model, f"{name}_worth": worth, f"{name}_rates": rates}


def whole_text_examples(examples: Iterable[Example]) -> list[Example]:
    """Those without a question. Of several questions on one text, the first is taken to ask for all of it."""
    first: dict[int, Example] = {}
    for example in examples:
        first.setdefault(id(example.task.table), example)
    return list(first.values())


def main(argv: list[str] | None = None) -> None:
    learnt = [name for name, kind in KIND_CLASSES.items() if issubclass(kind, Learnt)]
    parser = argparse.ArgumentParser(prog="python -m spacy_summ.training.worth", description=__doc__)
    parser.add_argument("kind", choices=learnt)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS", help=".jsonl or .jsonl.xz")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.npz")
    parser.add_argument("--lang", metavar="CODE", help="a spaCy language code; default: detect it")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args(argv)
    try:
        examples = whole_text_examples(read_examples(args.corpora, "fast", (), lang=args.lang))
        regressors = train_worth(args.kind, lessons_from(args.kind, examples), args.seed)
        write_output(args.output, Weights((), regressors).to_bytes())
    except (OSError, ValueError) as error:
        parser.error(str(error))
    print(f"Trained on {len(examples)} texts: {args.output}")


if __name__ == "__main__":
    main()

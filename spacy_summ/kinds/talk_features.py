"""What the model of worth knows of a spoken sentence, beyond what it knows of a written one."""

import numpy as np

from ..encoders.static import vectors_for
from ..methods.interface import Task
from ..text.arrays import running_total
from ..text.table import Table
from .outcomes import Outcomes
from .speech import Speech
from .worth_features import Features

_PADDING = 5  # words, added to a sentence's length, so that a short one is not dense by chance


def talk_features(task: Task) -> Features:
    """Its place in its turn, who says it, how fluently, and whether it is an outcome."""
    table, speech, outcomes = task.table, task.once(Speech), task.once(Outcomes)
    turn = speech.turn + 1
    turn_words = np.bincount(turn, speech.words)
    into_turn = running_total(speech.words * (turn > 0))[:-1] - running_total(turn_words[1:])[turn - 1]
    asked = np.zeros(len(turn_words), dtype=bool)
    asked[turn[(speech.before >= 0) & speech.is_question[speech.before] & (turn[speech.before] != turn)]] = (
        True
    )
    turns_taken = np.bincount(
        speech.speaker[np.unique(turn, return_index=True)[1]], minlength=speech.speaker.max() + 1
    )
    density = speech.content / (speech.words + _PADDING)
    return _jargon_features(table, speech.is_spoken) | {
        "turn_words": np.log1p(turn_words[turn] * (turn > 0)),
        "into_turn": np.log1p(into_turn * (turn > 0)),
        "ends_turn": turn[speech.after] != turn,
        "answers": asked[turn],
        "asks": speech.is_question,
        "speaker_words": (np.bincount(speech.speaker, speech.words) / max(speech.words.sum(), 1))[
            speech.speaker
        ],
        "speaker_turns": (turns_taken / turns_taken.max())[speech.speaker],
        "fillers": speech.stumbles / table.words,
        "content": np.log1p(speech.content),
        "content_around": np.convolve(np.pad(density, 2), np.ones(5) / 5, "valid"),
        "decision": outcomes.decisions,
        "action": outcomes.actions,
    }


def _jargon_features(table: Table, is_spoken: np.ndarray) -> Features:
    """Notes are made of the words that are rare in the language. Its word vectors know which those are."""
    counted, vectors = is_spoken & ~table.stop[table.term], vectors_for(table.lang)
    weight = np.zeros(table.n_terms)
    is_rare = table.is_name
    if vectors is not None:
        weight, is_rare = (
            np.linalg.norm(vectors.look_up(table.stems), axis=1),
            ~vectors.is_common(table.stems),
        )
    recurs = np.log(table.counts)

    def density(values: np.ndarray) -> np.ndarray:
        return np.bincount(table.sentence, counted * values[table.term], len(table)) / (
            table.words + _PADDING
        )

    return {
        "rare": density(is_rare),
        "rare_recurring": density(is_rare * recurs),
        "weighty": density(weight),
        "weighty_recurring": density(weight * recurs),
    }

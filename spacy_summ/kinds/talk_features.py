"""What the model of worth knows of a spoken sentence, beyond what it knows of a written one."""

import numpy as np

from ..methods.interface import Task
from ..text.arrays import running_total
from ..text.tokens import FILLER
from .outcomes import Outcomes
from .speech import Speech
from .worth_features import Features


def talk_features(task: Task) -> Features:
    """Its place in its turn, who says it, how fluently, and whether it is an outcome."""
    table, speech, outcomes = task.table, task.once(Speech), task.once(Outcomes)
    turn = speech.turn + 1
    turn_words = np.bincount(turn, speech.words)
    into_turn = running_total(speech.words * (turn > 0))[:-1] - running_total(turn_words[1:])[turn - 1]
    asked = np.zeros(len(turn_words), dtype=bool)
    asked[turn[(speech.before >= 0) & speech.is_question[speech.before] & (turn[speech.before] != turn)]] = True
    turns_taken = np.bincount(speech.speaker[np.unique(turn, return_index=True)[1]], minlength=speech.speaker.max() + 1)
    density = speech.content / (speech.words + 5)
    return {
        "turn_words": np.log1p(turn_words[turn] * (turn > 0)),
        "into_turn": np.log1p(into_turn * (turn > 0)),
        "ends_turn": turn[speech.after] != turn,
        "answers": asked[turn],
        "asks": speech.is_question,
        "speaker_words": (np.bincount(speech.speaker, speech.words) / max(speech.words.sum(), 1))[speech.speaker],
        "speaker_turns": (turns_taken / turns_taken.max())[speech.speaker],
        "fillers": table.count_flag(FILLER) / table.words,
        "content": np.log1p(speech.content),
        "content_around": np.convolve(np.pad(density, 2), np.ones(5) / 5, "valid"),
        "decision": outcomes.decisions,
        "action": outcomes.actions,
    }

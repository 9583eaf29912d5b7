"""Operations on rows that are grouped by a key."""

import numpy as np


def run_starts(keys: np.ndarray) -> np.ndarray:
    """True where a run of equal keys begins."""
    first = np.empty(len(keys), dtype=bool)
    first[:1] = True
    np.not_equal(keys[1:], keys[:-1], out=first[1:])
    return first


def find_sorted(keys: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The place of each wanted key among sorted keys, and whether it is there at all."""
    if not len(keys):
        return np.zeros(wanted.shape, dtype=int), np.zeros(wanted.shape, dtype=bool)
    place = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return place, keys[place] == wanted


def count_before(keys: np.ndarray) -> np.ndarray:
    """For each key, how many equal ones come before it."""
    order, places = keys.argsort(kind="stable"), np.arange(len(keys))
    counts = np.empty_like(places)
    counts[order] = places - np.maximum.accumulate(places * run_starts(keys[order]))
    return counts


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges start, …, start + length − 1, end to end."""
    ends = lengths.cumsum()
    return np.arange(ends[-1] if len(ends) else 0) + (starts - ends + lengths).repeat(lengths)


def offsets_of(keys: np.ndarray, size: int) -> np.ndarray:
    """For sorted keys below `size`, rows offsets[k]:offsets[k + 1] have the key k."""
    return keys.searchsorted(np.arange(size + 1))


def running_total(values: np.ndarray) -> np.ndarray:
    """The sum before each row and after the last, so that a slice's sum is a difference."""
    total = np.zeros(len(values) + 1, dtype=np.float64 if values.dtype.kind == "f" else np.int64)
    values.cumsum(out=total[1:])
    return total


def scaled(values: np.ndarray) -> np.ndarray:
    """Values over their maximum, where that is positive."""
    top = values.max(initial=0.0)
    return values / top if top > 0 else values


def first_equal(hashes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """For each sequence hashes[offsets[i]:offsets[i + 1]], the index of the first equal one."""
    lengths = offsets[1:] - offsets[:-1]
    place = ranges(np.zeros_like(lengths), lengths).astype(np.uint64)
    mixed = (hashes + place) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    total = running_total(mixed.view(np.int64))
    _, first, kind = np.unique(
        total[offsets[1:]] - total[offsets[:-1]], return_index=True, return_inverse=True
    )
    return first[kind]


def maximum_by(keys: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """The largest of each key's values, and at least 0."""
    result = np.zeros(size, dtype=values.dtype)
    np.maximum.at(result, keys, values)
    return result


def unit_length(vectors: np.ndarray) -> np.ndarray:
    """Vectors scaled so that their dot products are cosines. A zero vector stays zero."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def standardized(values: np.ndarray) -> np.ndarray:
    """Deviations from the mean, laid out from about 0 to 1, so that scores with other ranges look alike."""
    return 0.5 + (values - values.mean()) / (5 * values.std() + 1e-6)

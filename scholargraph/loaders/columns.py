"""Small operations on Arrow columns of text, for the formats that are read a column at a time."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

NO_TEXT = pa.scalar(None, pa.string())


def trimmed(texts: pa.Array) -> pa.Array:
    """Without outer spaces, and null where nothing else is left."""
    texts = pc.utf8_trim_whitespace(texts)
    filled = pc.not_equal(pc.binary_length(texts), 0)
    return pc.if_else(filled, texts, NO_TEXT) if filled.false_count else texts


def extract(texts: pa.Array, pattern: str) -> pa.Array:
    """What the pattern's one named group matches, or null."""
    return pc.extract_regex(texts, pattern).flatten()[0]


def matches(texts: pa.Array, pattern: str) -> np.ndarray:
    return np.array(pc.match_substring_regex(texts, pattern).fill_null(False))


def with_prefix(prefix: str, texts: pa.Array) -> pa.Array:
    return pc.binary_join_element_wise(prefix, texts, ":")


def lengths(lists: pa.Array) -> np.ndarray:
    return np.array(pc.list_value_length(lists).fill_null(0))


def as_lists(counts: np.ndarray, items: pa.Array) -> pa.Array:
    """Lists of these lengths. An empty one is null."""
    offsets = pa.array(np.append(0, np.cumsum(counts)), pa.int32())
    return pa.ListArray.from_arrays(offsets, items, mask=pa.array(counts == 0))


def singletons(items: pa.Array) -> pa.Array:
    return as_lists(np.ones(len(items), np.int32), items)


def beside(lists: pa.Array, others: pa.Array) -> pa.Array:
    """For each item of `lists`, the one at its place in `others`, or null where their lengths differ."""
    counts, other_counts = lengths(lists), lengths(others)
    shift = np.repeat(np.cumsum(other_counts) - np.cumsum(counts), counts)
    unequal = np.repeat(counts != other_counts, counts)
    return others.flatten().take(pa.array(np.arange(len(shift)) + shift, mask=unequal))

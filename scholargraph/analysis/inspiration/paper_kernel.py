"""Cascades from paper to paper, for a block of items at once."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from scholargraph.analysis.inspiration.bits import (
    BLOCK,
    Rows,
    any_set,
    load,
    nothing,
    only_if,
    rows,
    store,
    without,
)
from scholargraph.analysis.inspiration.counting import BATCH, PLANES, add_pending, take_counts
from scholargraph.analysis.inspiration.network import Lists, Network


class Sets(NamedTuple):
    """A set of items for each paper or author. A row counts only while its bit in `marks` is set.

    So emptying all the sets, or finding those in use, costs one word for 64 rows.
    """

    items: Rows
    marks: NDArray[np.int64]

    @classmethod
    def empty(cls, count: int) -> "Sets":
        return cls(rows(count), np.zeros(count // 64 + 1, np.int64))


class PaperKernel:
    """Holds one thread's working memory."""

    def __init__(self, network: Network, widest: int) -> None:
        self.network = network
        self.layers = Sets.empty(widest), Sets.empty(widest)
        self.papers, self.authors = Sets.empty(len(network.rows)), Sets.empty(network.authors)
        self.pending, self.planes = rows(BATCH + 1), rows(PLANES)

    def follow(self, seeds: Lists, ranges: NDArray[np.int64]) -> tuple[NDArray, NDArray, NDArray]:
        """Each item's curve, reach and depth. `ranges` holds the seed period, then the windows."""
        new_authors, alive = np.zeros((len(ranges), BLOCK), np.int32), rows(len(ranges))
        self.papers.marks[:] = self.authors.marks[:] = 0
        _plant(seeds, ranges[0, 0], self.layers[0])
        _follow(
            self.network.citers,
            self.network.bylines,
            ranges,
            *self.layers,
            self.papers,
            self.authors,
            self.pending,
            self.planes,
            new_authors,
            alive,
        )
        curves = new_authors[1:].cumsum(axis=0, dtype=np.int32)
        return curves, curves[-1], np.unpackbits(alive[1:].view(np.uint8), 1, bitorder="little").sum(axis=0)


@njit(cache=True, nogil=True)
def _plant(seeds: Lists, first: int, layer: Sets) -> None:
    for item in range(len(seeds.start) - 1):
        for seed in range(seeds.start[item], seeds.start[item + 1]):
            slot = seeds.members[seed] - first
            layer.items[slot, item >> 6] |= np.uint64(1 << (item & 63))
            layer.marks[slot >> 6] |= 1 << (slot & 63)


@njit(cache=True, nogil=True)
def _follow(
    citers: Lists,
    bylines: Lists,
    ranges: NDArray[np.int64],
    layer: Sets,
    next_layer: Sets,
    papers: Sets,
    authors: Sets,
    pending: Rows,
    planes: Rows,
    new_authors: NDArray[np.int32],
    alive: Rows,
) -> None:
    """Visit only the papers that the last layer marked. A layer is indexed from its window's first paper."""
    citer_start, citer = citers
    byline_start, byline = bylines
    paper_items, paper_marks = papers
    author_items, author_marks = authors
    for step in range(len(ranges)):
        items, marks = layer
        next_items, next_marks = next_layer
        first, end = ranges[step, 0], ranges[step, 1]
        next_first, next_end = (
            (ranges[step + 1, 0], ranges[step + 1, 1]) if step + 1 < len(ranges) else (0, 0)
        )
        last_end = ranges[step - 1, 1] if step else 0
        reached, waiting = nothing(), 0

        for word in range((end - first + 63) >> 6):
            marked, marks[word] = marks[word], 0
            while marked:
                slot = 64 * word + trailing_zeros(marked)
                marked &= marked - 1
                paper = first + slot
                arrived = load(items, slot)
                store(items, slot, nothing())

                # Only a paper in two windows can have been in an earlier layer.
                if paper < last_end or next_first <= paper < next_end:
                    at, bit = np.uint64(paper >> 6), 1 << (paper & 63)
                    earlier = only_if(paper_marks[at] & bit != 0, load(paper_items, paper))
                    arrived = without(arrived, earlier)
                    if not any_set(arrived):
                        continue
                    store(paper_items, paper, earlier | arrived)
                    paper_marks[at] |= bit
                reached = reached | arrived

                this, following = np.uint64(paper), np.uint64(paper + 1)
                for link in range(byline_start[this], byline_start[following]):
                    author = np.int64(byline[link])
                    at, bit = np.uint64(author >> 6), 1 << (author & 63)
                    earlier = only_if(author_marks[at] & bit != 0, load(author_items, author))
                    store(author_items, author, earlier | arrived)
                    author_marks[at] |= bit
                    store(pending, waiting, without(arrived, earlier))
                    waiting += 1
                    if waiting == BATCH:
                        add_pending(pending, waiting, planes)
                        waiting = 0

                if next_end:
                    for link in range(citer_start[this], citer_start[following]):
                        target = np.int64(citer[link])
                        if target >= next_end:
                            break
                        target -= next_first
                        if target >= 0:
                            store(next_items, target, load(next_items, target) | arrived)
                            next_marks[np.uint64(target >> 6)] |= 1 << (target & 63)

        add_pending(pending, waiting, planes)
        take_counts(planes, new_authors[step])
        store(alive, step, reached)
        layer, next_layer = next_layer, layer

"""How far the grid's rankings agree, and the one that agrees best with the rest."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

LEAST_RANKED = 30
LEAST_COMPARED = 3


class Standing:
    """Items' places by one score, where NaN is unranked."""

    def __init__(self, scores: NDArray[np.float64]) -> None:
        self.ranked = ~np.isnan(scores)
        self.level = np.zeros(len(scores), np.intp)
        self.level[self.ranked] = np.unique(-scores[self.ranked], return_inverse=True)[1]

    def ranks(self) -> NDArray[np.float64]:
        """1 for the highest score. Ties share the best of their ranks."""
        tied = np.bincount(self.level, self.ranked)
        return np.where(self.ranked, (tied.cumsum() - tied + 1)[self.level], np.nan)

    def correlation(self, other: "Standing") -> float:
        """Spearman's, over the items ranked in both. NaN where it is undefined."""
        both = np.flatnonzero(self.ranked & other.ranked)
        if len(both) < LEAST_COMPARED:
            return np.nan
        ours, theirs = self._centred_ranks(both), other._centred_ranks(both)
        spread = np.sqrt((ours * ours).sum() * (theirs * theirs).sum())
        return float((ours * theirs).sum() / spread) if spread else np.nan

    def _centred_ranks(self, items: NDArray[np.intp]) -> NDArray[np.float64]:
        level = self.level[items]
        tied = np.bincount(level)
        return (tied.cumsum() - (tied + len(items)) / 2)[level]


def correlations(standings: list[Standing]) -> NDArray[np.float64]:
    """Between each two, with NaN on the diagonal."""
    matrix = np.full((len(standings), len(standings)), np.nan)
    for one, other in combinations(range(len(standings)), 2):
        matrix[one, other] = matrix[other, one] = standings[one].correlation(standings[other])
    return matrix


def choose(mean_correlation: NDArray, ranked: NDArray, allowed: NDArray[np.bool_]) -> tuple[int, bool]:
    """The winner among those allowed, and whether there was enough evidence to test it."""
    testable = allowed & (ranked >= LEAST_RANKED) & ~np.isnan(mean_correlation)
    if testable.any():
        return int(np.where(testable, mean_correlation, -np.inf).argmax()), True
    return int(np.where(allowed, ranked, -1).argmax()), False

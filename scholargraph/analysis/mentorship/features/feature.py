"""What defines a feature."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

ROLES = ("mentor", "mentee")


@dataclass(frozen=True)
class Feature:
    """words: a sentence with a place for the value.
    trend: +1 if more of it may only raise the score, -1 if only lower it. That keeps a model sensible on
        corpora unlike the one it learnt from.
    positional: it reads byline order, so it is missing where that order means nothing.
    """

    name: str
    words: str
    formula: Callable[[Any], NDArray]
    trend: int = 0
    positional: bool = False

    @property
    def meaning(self) -> str:
        return re.sub(r"\{[^}]*\}", lambda place: "N%" if "%" in place[0] else "N", self.words)

    def sentence(self, value: float) -> str:
        return self.words.format(value)

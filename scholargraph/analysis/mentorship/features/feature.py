"""What defines a feature."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

ROLES = ("mentor", "mentee")

# Features say much the same thing many times over, so a score is explained by theme. The first match counts.
THEMES = {
    "rivals": r"_lead$|rival|^mentee_incoming|earlier_mentors",
    "the corpus": r"visible_past|debut_excess",
    "byline order": r"position|first_author|_(first|last)$|last_weight",
    "seniority": r"ratio|head_start|pace|experience",
    "the mentor's record": r"mentor_(?!only_senior)",
    "the mentee's record": r"mentee_(?!paper_share)",
    "joint work": r"",
}
_ONE_OF_MANY = re.compile(r"(?<![\d.])\b(1 (?:joint )?(?:paper|year|author|co-author))s\b")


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
    def theme(self) -> str:
        return next(theme for theme, pattern in THEMES.items() if re.search(pattern, self.name))

    @property
    def meaning(self) -> str:
        return re.sub(r"\{[^}]*\}", lambda place: "N%" if "%" in place[0] else "N", self.words)

    def sentence(self, value: float) -> str:
        text = self.words.format(value)
        return _ONE_OF_MANY.sub(r"\1", text) if round(value) == 1 else text


class Contest(Feature):
    """Own ÷ (own + the best other candidate's): a half for a draw. `words` names what is compared."""

    @property
    def meaning(self) -> str:
        return f"the mentor's lead over other candidates in {self.words}"

    def sentence(self, value: float) -> str:
        if value > 0.5:
            return f"no other candidate matches the mentor in {self.words}"
        return f"another candidate {'matches' if value == 0.5 else 'outdoes'} the mentor in {self.words}"

"""What an explorer page is asked, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from scholargraph.api.finding import Item, find
from scholargraph.errors import UsageError
from scholargraph.graph.state import State
from scholargraph.views.pages import Chapter

if TYPE_CHECKING:
    from scholargraph.api.graph import Graph

Choice = tuple[str, str, dict[Any, str], Any]  # a menu's title, parameter, options and chosen value


@dataclass
class Visit:
    graph: "Graph"
    state: State
    parameters: Mapping[str, str]

    def text(self, name: str) -> str:
        return self.parameters.get(name, "").strip()

    def number(self, name: str, default: int, least: int, most: int) -> int:
        text = self.text(name)
        if text and not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise UsageError(f"`{name}` must be a whole number from {least} to {most}.")
        return int(text) if text else default

    def item(self, label: str, parameter: str = "id") -> Item:
        """Without any unfinished scores."""
        item, hidden = find(self.graph, self.text(parameter), label), self.state.unfinished(label)
        item.properties = {name: value for name, value in item.properties.items() if name not in hidden}
        return item


@dataclass
class Page:
    chapter: Chapter
    template: str = "explorer"
    context: dict[str, Any] = field(default_factory=dict)


def how_many(title: str, name: str, chosen: int, *usual: int) -> Choice:
    return title, name, {count: f"{count:,}" for count in sorted({chosen, *usual})}, chosen


def which_score(title: str, chosen: str, names: list[str]) -> Choice:
    return title, "by", {name: name for name in sorted({chosen, *names})}, chosen

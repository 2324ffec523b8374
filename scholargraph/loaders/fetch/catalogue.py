"""What a bibliographic service must offer for `harvest` to download from it."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from scholargraph import progress
from scholargraph.errors import UsageError
from scholargraph.loaders.fetch.service import NotFound, Service

Json = dict[str, Any]
Get = Callable[..., Json]
Kind = Literal["author", "venue", "institution"]
ORCID = r"(?:https?://orcid\.org/)?(\d{4}-\d{4}-\d{4}-\d{3}[\dX])"


class Match(NamedTuple):
    id: str
    names: list[str]  # the first is shown
    detail: str


class Signature(NamedTuple):
    """One place on a byline. `entry` is the record's own object for it."""

    entry: Json
    author: str | None
    institutions: set[str]


class Catalogue(Protocol):
    """A query is whatever `count` and `pages` take. `get` is `Service.json`, or a stand-in that remembers."""

    ids_per_query: int

    def connect(self) -> Service: ...
    def find(self, get: Get, kind: Kind, text: str) -> list[Match]: ...
    def selection(
        self,
        search: str | None,
        venues: Sequence[str],
        institutions: Sequence[str],
        years: tuple[int, int] | None,
    ) -> Any: ...
    def written_by(self, authors: Sequence[str]) -> Any: ...
    def citing(self, papers: Sequence[str]) -> Any: ...
    def count(self, get: Get, query: Any) -> int: ...
    def pages(self, get: Get, query: Any) -> Iterator[list[Json]]: ...
    def byline(self, record: Json) -> Iterator[Signature]: ...


def identify(catalogue: Catalogue, service: Service, kind: Kind, text: str) -> str:
    """The id of the only match, or of the only one that bears exactly this name."""
    try:
        matches = catalogue.find(service.json, kind, text.strip())
    except NotFound:
        matches = []
    if not matches:
        raise UsageError(f"{service.name} knows no {kind} {text!r}. Check the spelling, or give its id.")
    exact = [match for match in matches if _words(text) in map(_words, match.names)]
    if len(exact or matches) > 1:
        choices = "".join(f"\n  {_shown(match)}" for match in exact or matches)
        raise UsageError(
            f"{text!r} fits several {kind}s in {service.name}. Give --{kind} one of these ids:{choices}"
        )
    (match,) = exact or matches
    progress.log.info("%s: %s", kind.capitalize(), _shown(match))
    return match.id


def last_part(url: str) -> str:
    return url.rpartition("/")[2]


def _shown(match: Match) -> str:
    return f"{match.id}  {match.names[0]}" + (f" ({match.detail})" if match.detail else "")


def _words(name: str) -> list[str]:
    """Without order, case or accents: "Gödel, Kurt" is "kurt godel"."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return sorted(re.findall(r"\w+", bare))

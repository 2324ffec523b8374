"""Crossref works: the API's pages and single works, and the public data files."""

from typing import Any

from scholargraph.loaders.formats.format import as_text, json_format, pages_or_number, without_markup, year_in
from scholargraph.loaders.record import CitedWork, Contributor, Record

_DATES = ("issued", "published", "published-print", "published-online", "posted", "approved")


def _work(item: dict[str, Any]) -> Record:
    work = item.get("message", item)
    years = (year_in((work.get(name) or {}).get("date-parts")) for name in _DATES)
    updates = [
        update.get("type") or "" for update in work.get("update-to") or () if update.get("DOI") != work["DOI"]
    ]
    notice = next((kind for kind in updates if kind in ("retraction", "correction", "erratum")), None)
    first_page, _, last_page = (as_text(work.get("page")) or "").partition("-")
    return {
        "doi": work["DOI"],
        "title": without_markup(": ".join(filter(None, [_first(work, "title"), _first(work, "subtitle")]))),
        "year": next(filter(None, years), None),
        "venue": without_markup(_first(work, "container-title")),
        "venue_aliases": [_first(work, "short-container-title")],
        "abstract": without_markup(work.get("abstract")),
        "keywords": work.get("subject"),
        "type": notice or work.get("type"),
        "retracted": any(update.get("type") == "retraction" for update in work.get("updated-by") or ())
        or None,
        "volume": as_text(work.get("volume")),
        "pages": pages_or_number(first_page, last_page, work.get("article-number")),
        "reported_citations": work.get("is-referenced-by-count"),
        "authors": [_contributor(author) for author in work.get("author") or ()],
        "cited_works": [_cited(reference) for reference in work.get("reference") or ()],
    }


def _first(work: dict[str, Any], name: str) -> str:
    values = work.get(name) or ""
    return values if isinstance(values, str) else values[0]


def _contributor(author: dict[str, Any]) -> Contributor:
    return {
        "name": ", ".join(filter(None, map(author.get, ("family", "given", "suffix"))))
        or author.get("name", ""),
        "orcid": author.get("ORCID"),
        "institutions": [{"name": place.get("name")} for place in author.get("affiliation") or ()],
    }


def _cited(reference: dict[str, Any]) -> CitedWork:
    return {
        "doi": reference.get("DOI"),
        "text": without_markup(reference.get("unstructured")),
        "author": reference.get("author"),
        "year": year_in(reference.get("year")),
        "venue": reference.get("journal-title")
        or reference.get("series-title")
        or reference.get("volume-title"),
        "volume": as_text(reference.get("volume")),
        "page": as_text(reference.get("first-page")),
        "title": without_markup(reference.get("article-title")),
    }


_MARKS = {"DOI", "message.DOI", "reference-count", "message.reference-count"}
FORMATS = [json_format("crossref", lambda keys: keys & _MARKS and "authors" not in keys, _work)]

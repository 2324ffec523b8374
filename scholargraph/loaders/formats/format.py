"""What a format is, and the small conversions that many need."""

import html
import re
from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Any, NamedTuple

import pyarrow as pa

from scholargraph.loaders.inputs import Input
from scholargraph.loaders.record import Record
from scholargraph.loaders.syntax import delimited, json

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|2[01])\d\d(?!\d)")
_EXPONENT = re.compile(r"\d(?:\.\d+)?[eE]\+?0?\d")
_GROUPED = re.compile(r"\.0{1,2}$|[,.' \u00a0\u202f](?=\d{3})")
_TAG = re.compile(
    r"</?(?:[a-z]+:[a-zA-Z-]+|i|b|u|p|em|br|sub|sup|scp|sc|inf|span|strong|italic|title)(?: [^<>]*)?/?>"
)


class Format(NamedTuple):
    """`parse` yields the file's items, and `convert` maps one to a record, or to None if it is no paper.

    An item may also be a whole batch. `convert` then gives a table with some of the record's columns and
    `place`, each record's line or row. Either way, values may be untrimmed or empty, a DOI or ORCID may be an
    address, `type` is the source's own word, and a missing id is derived: see `tidying`.
    """

    name: str
    recognises: Callable[[Input], object]
    parse: Callable[[Input], Iterable[Any]]
    convert: Callable[[Any], Record | pa.Table | None]
    finish: Callable[[pa.Table], pa.Table] = lambda records: records  # work that is faster on whole columns


def json_format(name: str, fits: Callable[[frozenset[str]], object], convert: Callable[[Any], Any]) -> Format:
    """A format whose records are recognised by their keys."""
    return Format(name, lambda source: fits(json.keys(source)), json.records, convert)


def table_format(
    name: str,
    fits: Callable[[set[str]], object],
    columns: Collection[str],
    convert: Callable[[Any], Any],
    parse: Callable[[Input, Any, Collection[str]], Iterable[Any]] = delimited.rows,
) -> Format:
    """A format that is recognised by the names in its header."""
    header = partial(delimited.find_header, fits=fits, known=columns)
    return Format(name, header, lambda source: parse(source, header(source), columns), convert)


def split(text: str | None, separator: str = ";") -> list[str]:
    return list(filter(None, map(str.strip, text.split(separator)))) if text else []


def year_in(text: object) -> int | None:
    """Also in a date, and as a spreadsheet may show it: 2,001."""
    found = _YEAR.search(str(text)) or _YEAR.fullmatch(str(count(text)))
    return int(found[0]) if found else None


def count(value: object) -> int | None:
    """A whole number, also as a spreadsheet shows it: 1,234 or 12.0 or 1.2E+03."""
    text = str(value).strip()
    if _EXPONENT.fullmatch(text):
        return round(float(text))
    return int(digits) if (digits := _GROUPED.sub("", text)).isdecimal() and len(digits) < 19 else None


def as_text(value: object) -> str | None:
    """For fields that a source gives now as text, now as a number."""
    if isinstance(value, dict | list):
        raise TypeError(f"{str(value)[:40]} stands where a text should")
    return None if value is None else str(value)


def prefixed(prefix: str, value: object) -> str | None:
    return f"{prefix}:{str(value).strip()}" if value else None


def identifiers(**values: object) -> list[str]:
    return [id_ for prefix, value in values.items() if (id_ := prefixed(prefix, value))]


def page_range(first: object, last: object) -> str | None:
    return f"{first}-{last}" if first and last and first != last else as_text(first)


def pages_or_number(first: object, last: object, article_number: object) -> str | None:
    """A paper whose pages count from 1 is cited by its article number."""
    return as_text(article_number) if article_number and first in (None, "", "1") else page_range(first, last)


def uninverted(index: dict[str, list[int]] | None) -> str:
    """An abstract from the places of each of its words."""
    words = {int(place): word for word, places in (index or {}).items() for place in places}
    return " ".join([words[place] for place in sorted(words)])


def without_markup(text: str | None) -> str | None:
    """Publishers leave HTML and JATS tags in titles and abstracts."""
    if not text or ("<" not in text and "&" not in text):
        return text
    return " ".join(_TAG.sub(_space_for_block, html.unescape(text)).split())


def _space_for_block(tag: re.Match[str]) -> str:
    return " " if re.match(r"</?(?:\w+:)?(?:p|br|title|sec)\b", tag[0]) else ""


def by_citing_paper(edges: pa.Table) -> pa.Table:
    """A table of `citing`, `cited` and `place` as one record for each citing paper."""
    grouped = edges.group_by("citing", use_threads=False).aggregate([("cited", "list"), ("place", "min")])
    return grouped.rename_columns({"citing": "id", "cited_list": "references", "place_min": "place"})

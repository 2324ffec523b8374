"""The native format: JSON Lines, one paper a line, with the fields of a record."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json

from scholargraph.loaders import limits
from scholargraph.loaders.formats.format import Format, as_text
from scholargraph.loaders.inputs import Input
from scholargraph.loaders.record import RECORD_SCHEMA
from scholargraph.loaders.syntax import json

_SCHEMA = RECORD_SCHEMA.remove(RECORD_SCHEMA.get_field_index("source"))
_PARSING = pyarrow.json.ParseOptions(explicit_schema=_SCHEMA, unexpected_field_behavior="ignore")
_READING = pyarrow.json.ReadOptions(block_size=2 * limits.MB)


def _recognises(source: Input) -> bool:
    keys = json.keys(source)
    return "id" in keys and not keys.isdisjoint({"title", "year", "authors", "references"})


def _parse(source: Input) -> Iterator[Any]:
    if not json.outline(source.head).in_lines:
        yield from json.records(source)
        return
    for first_line, block in json.line_blocks(source):
        papers = _read_at_once(block)
        if papers is None:
            yield from json.in_block(source, first_line, block)
        else:
            yield papers.append_column("place", pa.array(np.arange(len(papers)) + first_line))


def _read_at_once(block: bytes) -> pa.Table | None:
    """None unless every line is exactly as documented. The others are mended or named one at a time."""
    if json.too_deep(block) or b"\nnull" in block or not block.startswith(b"{"):
        return None
    try:
        papers = pyarrow.json.read_json(io.BytesIO(block), _READING, _PARSING)
        papers.validate(full=True)
    except pa.ArrowInvalid:
        return None
    has_ids = pc.all(pc.not_equal(pc.utf8_trim_whitespace(papers["id"]), ""), skip_nulls=False).as_py()
    return papers if has_ids and len(papers) == block.count(b"\n") + (not block.endswith(b"\n")) else None


def _convert(paper: Any) -> Any:
    if isinstance(paper, pa.Table):
        return paper
    if not (as_text(paper.get("id")) or "").strip():
        raise ValueError("it has no id")
    return (
        paper
        | {name: as_text(paper.get(name)) for name in ("id", "title", "volume", "pages")}
        | {
            "year": _year(paper.get("year")),
            "authors": [_author(author) for author in _list(paper, "authors")],
            "references": [as_text(cited) for cited in _list(paper, "references")],
            "keywords": _list(paper, "keywords"),
        }
    )


def _year(year: Any) -> int | None:
    digits = str("" if year is None else year).strip().removesuffix(".0")
    if digits and not digits.isdecimal():
        raise ValueError(f"its year is {digits[:40]!r}, not a number such as 1999")
    return int(digits) if digits else None


def _list(paper: dict[str, Any], name: str) -> list[Any]:
    if not isinstance(values := paper.get(name) or [], list):
        raise ValueError(f"its {name} are not a list")
    return values


def _author(author: Any) -> dict[str, Any]:
    return {"name": author} if isinstance(author, str) else author | {"id": as_text(author.get("id"))}


FORMATS = [Format("native", _recognises, _parse, _convert)]

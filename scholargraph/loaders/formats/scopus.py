"""Scopus CSV, in the layout until 2023 and those since. It is read a column at a time."""

from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scholargraph.loaders.columns import (
    NO_TEXT,
    as_lists,
    beside,
    extract,
    lengths,
    matches,
    singletons,
    trimmed,
    with_prefix,
)
from scholargraph.loaders.formats.format import count, table_format, year_in
from scholargraph.loaders.formats.scopus_references import scopus_references
from scholargraph.loaders.record import RECORD_SCHEMA
from scholargraph.loaders.syntax import delimited

_COLUMNS = (
    "authors", "author full names", "author s id", "author ids", "authors with affiliations", "title",
    "year", "source title", "abbreviated source title", "volume", "art no", "page start", "page end",
    "cited by", "doi", "link", "abstract", "author keywords", "index keywords", "references", "pubmed id",
    "document type", "eid",
)  # fmt: skip
_ONLY_IN_SCOPUS = {"eid", "author s id", "author full names", "authors with affiliations", "art no"}
NO_ABSTRACT = "[No abstract available]"
EID = r"2-s2\.0-\d+"


def _fits(names: set[str]) -> bool:
    like_scopus = "source title" in names and names & {"cited by", "link"} and "id" not in names
    return bool((names & _ONLY_IN_SCOPUS or like_scopus) and names & {"title", "authors"})


def _papers(rows: pa.Table) -> pa.Table:
    cells: dict[str, pa.Array] = defaultdict(lambda: pa.nulls(len(rows), pa.string()))
    cells.update({name: rows[name].combine_chunks() for name in rows.column_names})
    first_page, number = cells["page start"], cells["art no"]
    pages = pc.coalesce(pc.binary_join_element_wise(first_page, cells["page end"], "-"), first_page)
    from_one = pc.equal(first_page, "1").fill_null(False)
    eids = cells["eid"]
    if eids.null_count:
        eids = pc.coalesce(eids, extract(cells["link"], f"eid=(?P<eid>{EID})"))
    references = [cell and scopus_references(cell) for cell in cells["references"].to_pylist()]
    return pa.table(
        {
            "place": rows["place"],
            "id": with_prefix("scopus", eids),
            "other_ids": singletons(with_prefix("pmid", _each(count, cells["pubmed id"]).cast(pa.string()))),
            "title": cells["title"],
            "year": _each(year_in, cells["year"]),
            "venue": cells["source title"],
            "venue_aliases": singletons(cells["abbreviated source title"]),
            "doi": cells["doi"],
            "abstract": pc.if_else(pc.equal(cells["abstract"], NO_ABSTRACT), NO_TEXT, cells["abstract"]),
            "keywords": pc.split_pattern(pc.coalesce(cells["author keywords"], cells["index keywords"]), ";"),
            "type": cells["document type"],
            "volume": cells["volume"],
            "pages": pc.coalesce(pc.if_else(from_one, number, pages), number, pages),
            # Older exports leave the cell empty for a paper that nobody has cited.
            "reported_citations": _each(
                count, cells["cited by"].fill_null("0" if "cited by" in rows.column_names else "")
            ),
            "authors": _bylines(cells),
            "cited_works": pa.array(references, RECORD_SCHEMA.field("cited_works").type),
        }
    )


def _each(number_in: Callable[[str], int | None], texts: pa.Array) -> pa.Array:
    encoded = texts.dictionary_encode()
    return pa.array(map(number_in, encoded.dictionary.to_pylist()), pa.int64()).take(encoded.indices)


def _bylines(cells: Mapping[str, pa.Array]) -> pa.Array:
    """Full names read "Lee, Kim (57); Roy, Bo (58)", short ones "Lee K.; Roy B." or "Lee K., Roy B."."""
    full, short = cells["author full names"], cells["authors"]
    short = pc.if_else(full.is_valid(), NO_TEXT, short)
    # In the old layout, a comma after a name separates it from the next, and one before initials does not.
    guarded = pc.replace_substring_regex(
        short, r", ((?:\p{Lu}\p{Ll}?\.[ -]*)+(?:,|$)|Jr\.|Sr\.|II+\b)", "\x1f\\1"
    )
    guarded = pc.replace_substring(pc.replace_substring(guarded, ",", ";"), "\x1f", ", ")
    has_semicolons = matches(short, r";|^(?:\p{Lu}\.-?)+, ") | (full.null_count < len(full))
    short = pc.if_else(has_semicolons, short, guarded)
    # For some months of 2025, names read "K., Lee, Kim".
    short = pc.replace_substring_regex(short, r"(^|; )(?:\p{Lu}\.-?)+, ", r"\1")
    people = pc.split_pattern(pc.coalesce(full, short), ";")

    printed = pc.utf8_trim_whitespace(people.flatten())
    names = pc.ascii_rtrim(pc.ascii_rtrim(printed, ")0123456789"), "( ")
    numbered = pc.split_pattern(printed, "(", max_splits=1, reverse=True)
    own_ids = pc.ascii_rtrim(numbered.flatten().take(np.cumsum(lengths(numbered)) - 1), ")")
    has_id = pc.and_(pc.ascii_is_decimal(own_ids), pc.ends_with(printed, ")"))
    listed = pc.ascii_rtrim(pc.coalesce(cells["author s id"], cells["author ids"]), "; ")
    ids = pc.if_else(has_id, own_ids, trimmed(beside(people, pc.split_pattern(listed, ";"))))
    # A spreadsheet turns a lone id into 5.72E+10, which many people would share.
    ids = pc.if_else(pc.ascii_is_decimal(ids), ids, NO_TEXT)
    addresses = beside(people, pc.split_pattern(cells["authors with affiliations"], ";"))
    # The comma keeps a name without an address from being taken for an institution.
    institutions = pa.StructArray.from_arrays([pc.binary_join_element_wise(addresses, "", ",")], ["name"])
    contributors = pa.StructArray.from_arrays(
        [pc.if_else(has_id, names, printed), with_prefix("scopus", ids), singletons(institutions)],
        ["name", "id", "institutions"],
    )
    return as_lists(lengths(people), contributors)


FORMATS = [table_format("scopus-csv", _fits, _COLUMNS, _papers, delimited.batches)]

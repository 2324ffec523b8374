"""What is done alike to every format's records, a column at a time: trimming, DOIs, types, missing ids."""

import hashlib
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scholargraph.loaders.record import RECORD_SCHEMA, TYPES

NO_TEXT = pa.scalar(None, pa.string())
# The first pattern that a source's word fits decides: "Article; Proceedings Paper" is a conference paper.
_TYPE_PATTERNS = {
    "other": r"peer.?review|book review|meeting abstract|conference review"
    r"|^proceedings$|journal.(issue|volume)",
    "retraction": r"retraction",
    "erratum": r"errat|correction|corrigend",
    "review": r"review|short survey",
    "conference-paper": r"conf|proceeding|cpaper|congress",
    "chapter": r"chap|incollection|inbook|book.?(section|part)",
    "book": r"book|monograph",
    "thesis": r"thes|dissertation",
    "preprint": r"preprint|posted.content|unpublished|unpb|working.?paper",
    "letter": r"letter",
    "editorial": r"editorial|comment",
    "article": r"article|jour|data paper|^note",
    "report": r"report|rprt",
    "dataset": r"^data",
    "software": r"software|^comp$",
}
_ID_FIELDS = ("title", "year", "venue", "volume", "pages", "authors")


def tidy(records: pa.Table, source: str) -> pa.Table:
    """The records in `RECORD_SCHEMA`. Columns may be missing."""
    given = records.column_names
    columns = {
        field.name: _trimmed(records[field.name].combine_chunks().cast(field.type))
        if field.name in given
        else pa.nulls(len(records), field.type)
        for field in RECORD_SCHEMA
    }
    columns["source"] = pa.repeat(source, len(records))
    columns["doi"] = bare_dois(columns["doi"])
    columns["year"] = pc.if_else(pc.greater(columns["year"], 0), columns["year"], None)
    columns["retracted"] = pc.coalesce(
        columns["retracted"],
        pc.if_else(pc.match_substring(columns["type"], "retracted", ignore_case=True), True, None),
    )
    types = columns["type"].dictionary_encode()
    columns["type"] = pa.array(map(standard_type, types.dictionary.to_pylist()), pa.string()).take(
        types.indices
    )
    columns["id"] = _with_derived_ids(columns, source)
    return pa.table(columns, RECORD_SCHEMA)


def standard_type(printed: str) -> str:
    """One of `TYPES`.

    >>> standard_type("Article; Proceedings Paper"), standard_type("JOUR")
    ('conference-paper', 'article')
    """
    if printed in TYPES:
        return printed
    return next(
        (name for name, pattern in _TYPE_PATTERNS.items() if re.search(pattern, printed.lower())), "other"
    )


def extract(texts: pa.Array, pattern: str) -> pa.Array:
    """What the pattern's one named group matches, or null."""
    return pc.extract_regex(texts, pattern).flatten()[0]


def bare_dois(texts: pa.Array) -> pa.Array:
    if texts.null_count == len(texts):
        return texts
    texts = pc.utf8_lower(texts)
    if not pc.all(pc.match_substring_regex(texts, r"^10\.[\d.]+/\S*[^\s.,;]$")).as_py():
        texts = pc.replace_substring(pc.replace_substring(texts, "%2f", "/"), "\\_", "_")
        texts = pc.utf8_rtrim(extract(texts, r"(?P<doi>10\.[\d.]+/\S+)"), ".,;")
    return texts


def keep_items(lists: pa.Array, items: pa.Array, kept: pa.Array) -> pa.Array:
    """`lists` with other items in place of its own, and only those that are kept. An empty list is null."""
    offsets = np.asarray(lists.offsets)
    offsets = offsets - offsets[0]
    if kept.false_count:
        offsets, items = np.append(0, np.cumsum(np.asarray(kept)))[offsets], items.filter(kept)
    return pa.ListArray.from_arrays(
        pa.array(offsets, pa.int32()), items, mask=pa.array(np.diff(offsets) == 0)
    )


def _trimmed(column: pa.Array) -> pa.Array:
    """Without outer spaces, empty texts and empty items, at any depth."""
    if column.null_count == len(column):
        return column
    if pa.types.is_string(column.type):
        column = pc.utf8_trim_whitespace(column)
        filled = pc.not_equal(pc.binary_length(column), 0)
        return pc.if_else(filled, column, NO_TEXT) if filled.false_count else column
    if pa.types.is_list(column.type):
        items = _trimmed(column.flatten())
        return keep_items(column, items, items.is_valid()).cast(column.type)
    if pa.types.is_struct(column.type):
        fields = {
            field.name: _trimmed(values) for field, values in zip(column.type, column.flatten(), strict=True)
        }
        if "doi" in fields:
            fields["doi"] = bare_dois(fields["doi"])
        if "orcid" in fields:
            fields["orcid"] = extract(pc.utf8_upper(fields["orcid"]), r"(?P<orcid>(?:\d{4}-){3}\d{3}[\dX])")
            fields["name"] = pc.coalesce(fields["name"], fields["id"])
        present = [fields["name"]] if "orcid" in fields else fields.values()
        empty = np.logical_and.reduce([np.asarray(values.is_null()) for values in present])
        return pa.StructArray.from_arrays(
            list(fields.values()), fields=list(column.type), mask=pa.array(empty)
        )
    return column


def _with_derived_ids(columns: dict[str, pa.Array], source: str) -> pa.Array:
    """A record without an id is known by its DOI, or else by a digest of its description."""
    if not columns["id"].null_count:
        return columns["id"]
    ids = pc.coalesce(columns["id"], pc.binary_join_element_wise("doi:", columns["doi"], ""))
    missing = ids.is_null()
    described = zip(*(columns[name].filter(missing).to_pylist() for name in _ID_FIELDS), strict=True)
    digests = []
    for *fields, authors in described:
        description = repr([*fields, [author["name"] for author in authors or ()]])
        digests.append(f"{source}:{hashlib.blake2b(description.encode(), digest_size=8).hexdigest()}")
    return pc.replace_with_mask(ids, missing, pa.array(digests, pa.string()))

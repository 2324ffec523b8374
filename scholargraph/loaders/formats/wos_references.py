"""References as Web of Science prints them → the fields that link them, a column at a time.

    Smith JA, 2001, PHYS REV B, V64, P12, DOI 10.1000/x

Any part may be missing, and the author may hold a comma.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from scholargraph.loaders.columns import NO_TEXT, as_lists, extract, lengths, matches


def with_cited_works(records: pa.Table) -> pa.Table:
    """Turn the printed lines in `references` into `cited_works`, in the records that have any."""
    lines = records["references"].combine_chunks()
    works = records["cited_works"].combine_chunks()
    parsed = as_lists(lengths(lines), _parse(lines.flatten())).cast(works.type)
    works = parsed if works.null_count == len(works) else pc.coalesce(parsed, works)
    return records.drop_columns(["references", "cited_works"]).append_column("cited_works", works)


def _parse(texts: pa.Array) -> pa.Array:
    split = pc.split_pattern(texts, ", ")
    parts, counts = split.flatten(), lengths(split)
    starts = np.cumsum(counts) - counts
    is_year = np.array(pc.and_(pc.equal(pc.binary_length(parts), 4), pc.ascii_is_decimal(parts)))

    def part(place: np.ndarray | int, where: np.ndarray | bool = True) -> pa.Array:
        return parts.take(pa.array(starts + place, mask=~((place < counts) & where)))

    year_at = np.full(len(texts), -1)
    for place in (2, 1, 0):
        year_at[(place < counts) & is_year.take(starts + place, mode="clip")] = place
    at = np.maximum(year_at, 0) + 1
    fields = {}
    for name, pattern in (
        ("venue", r"^(?:[^DV]|D[^O]|DO[^I]|DOI\S|V\D)"),
        ("volume", r"^V"),
        ("page", r"^[Pp][A-Za-z]{0,3}\d"),
    ):
        fits = matches(part(at), pattern)
        fields[name], at = part(at, fits), at + fits

    halves = pc.split_pattern(texts, ", DOI ", max_splits=1)
    after_doi = halves.flatten().take(pa.array(np.cumsum(lengths(halves)) - 1, mask=lengths(halves) < 2))
    numbered = pc.if_else(matches(texts, "(?:ARTN|UNSP) "), texts, NO_TEXT)
    return pa.StructArray.from_arrays(
        [
            pc.ascii_rtrim(after_doi, "]"),
            texts,
            pc.coalesce(
                pc.binary_join_element_wise(part(0), part(1, year_at == 2), ", "),
                part(0, (year_at != 0) & (counts > 1)),
            ),
            part(year_at, year_at >= 0).cast(pa.int32()),
            fields["venue"],
            pc.ascii_ltrim(fields["volume"], "V"),
            pc.coalesce(
                pc.utf8_replace_slice(fields["page"], 0, 1, ""),
                extract(numbered, r"(?:ARTN|UNSP) (?P<number>\w+)"),
            ),
        ],
        ["doi", "text", "author", "year", "venue", "volume", "page"],
    )

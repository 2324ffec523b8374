"""The Lens's CSV of scholarly works."""

import re

from scholargraph.loaders.formats.format import (
    count,
    identifiers,
    page_range,
    prefixed,
    split,
    table_format,
    without_markup,
    year_in,
)
from scholargraph.loaders.record import Record

_COLUMNS = (
    "lens id", "title", "publication year", "date published", "publication type", "source title", "author s",
    "abstract", "volume", "start page", "end page", "keywords", "mesh terms", "pmid", "pmcid", "doi",
    "microsoft academic id", "references", "citing works count",
)  # fmt: skip


def _paper(row: dict[str, str]) -> Record:
    cell = row.get
    if not re.fullmatch(r"(?:\d{3}-){4}\d\d[\dXx]", cell("lens id", "")):
        raise ValueError("it has no Lens ID")
    return {
        "id": prefixed("lens", cell("lens id")),
        "other_ids": identifiers(
            pmid=count(cell("pmid")), pmcid=cell("pmcid"), mag=count(cell("microsoft academic id"))
        ),
        "title": without_markup(cell("title")),
        "year": year_in(cell("publication year") or cell("date published")),
        "venue": without_markup(cell("source title")),
        "doi": cell("doi"),
        "abstract": without_markup(cell("abstract")),
        "keywords": split(cell("keywords") or cell("mesh terms")),
        "type": cell("publication type"),
        "volume": cell("volume"),
        "pages": page_range(cell("start page"), cell("end page")),
        "reported_citations": count(cell("citing works count")),
        "authors": [{"name": name} for name in split(cell("author s"))],
        "references": [f"lens:{cited}" for cited in split(cell("references"))],
    }


# The Lens's patents have a Lens ID too.
FORMATS = [
    table_format(
        "lens-csv", lambda names: "lens id" in names and "jurisdiction" not in names, _COLUMNS, _paper
    )
]

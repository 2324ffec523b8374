"""OpenAlex works: API pages, single works, snapshot lines, and both layouts of the website's CSV."""

import re
from collections.abc import Iterator
from typing import Any

from scholargraph.loaders.formats.format import (
    Format,
    as_text,
    count,
    identifiers,
    page_range,
    split,
    table_format,
    uninverted,
    without_markup,
    year_in,
)
from scholargraph.loaders.inputs import Input
from scholargraph.loaders.record import Contributor, Record
from scholargraph.loaders.syntax import json

_BYLINE_CUT = 100
_INSTITUTION = re.compile(r"""'id': '([^']+)', 'display_name': (['"])(.{1,300}?)\2""")
# Each field's column in the dotted layout, in that of 2026, and in the earliest.
_COLUMNS = {
    "id": ("id", "work id"),
    "doi": ("doi",),
    "title": ("display name", "title"),
    "year": ("publication year", "year", "publication date", "date"),
    "type": ("type",),
    "abstract": ("abstract",),
    "retracted": ("is retracted", "retracted"),
    "citations": ("cited by count", "citation count"),
    "references": ("referenced works", "cites"),
    "pmid": ("ids pmid", "pubmed"),
    "venue": ("primary location source display name", "source", "primary location display name"),
    "venue_id": ("primary location source id", "source ids"),
    "volume": ("biblio volume",),
    "first_page": ("biblio first page",),
    "last_page": ("biblio last page",),
    "keywords": ("keywords display name", "keyword"),
    "names": ("authorships author display name", "author", "authorships raw author name", "author names"),
    "author_ids": ("authorships author id", "author ids"),
    "orcids": ("authorships author orcid", "orcid", "author orcids"),
    "institutions": ("authorships institutions display name", "institution"),
    "institution_dicts": ("authorships institutions",),
    "institution_ids": ("authorships institutions id", "institution ids"),
}


def _id(address: str | None) -> str | None:
    key = (address or "").rstrip().rpartition("/")[2].upper()
    return f"openalex:{key}" if key[1:].isdecimal() and key[0].isalpha() else None


def _last_part(address: object) -> str:
    return str(address or "").rstrip("/").rpartition("/")[2]


def _recognises(source: Input) -> bool:
    keys = json.keys(source)
    works = not keys.isdisjoint({"authorships", "publication_year", "referenced_works", "display_name"})
    return works and "id" in keys and bool(re.search(r"openalex\.org\\?/W\d", source.head))


def _works(source: Input) -> Iterator[Any]:
    cut = 0
    for work in json.records(source):
        if isinstance(work, dict) and isinstance(byline := work.get("authorships"), list):
            cut += bool(work.get("is_authors_truncated", len(byline) == _BYLINE_CUT))
        yield work
    if cut:
        source.notes.append(
            f"In {source.name}, the bylines of {cut:,} papers stop at {_BYLINE_CUT} authors, where "
            "OpenAlex's lists cut them. The snapshot and the records of single works have the whole byline."
        )


def _work(work: dict[str, Any]) -> Record:
    if not (id_ := _id(work["id"])) or not id_.startswith("openalex:W"):
        raise ValueError(f"{work['id']!r} is not the id of a work")
    location, biblio, ids = (work.get(name) or {} for name in ("primary_location", "biblio", "ids"))
    venue = location.get("source") or work.get("host_venue") or {}
    return {
        "id": id_,
        "other_ids": identifiers(**{name: _last_part(ids.get(name)) for name in ("pmid", "pmcid", "mag")}),
        "title": without_markup(work.get("title") or work.get("display_name")),
        "year": year_in(work.get("publication_year")),
        "venue": venue.get("display_name") or location.get("raw_source_name"),
        "venue_id": _id(venue.get("id")),
        "doi": work.get("doi"),
        "abstract": work.get("abstract") or uninverted(work.get("abstract_inverted_index")),
        "keywords": [word.get("display_name") or word.get("keyword") for word in work.get("keywords") or ()],
        "type": _type(work.get("type"), work.get("type_crossref") or location.get("raw_type")),
        "retracted": work.get("is_retracted"),
        "volume": as_text(biblio.get("volume")),
        "pages": page_range(biblio.get("first_page"), biblio.get("last_page")),
        "reported_citations": count(work.get("cited_by_count")),
        "authors": [_contributor(authorship) for authorship in work.get("authorships") or ()],
        "references": [cited for cited in map(_id, work.get("referenced_works") or ()) if cited],
    }


def _type(own: str | None, publishers: str | None) -> str | None:
    """OpenAlex calls a conference paper an article."""
    return publishers if own == "article" and publishers == "proceedings-article" else own


def _contributor(authorship: dict[str, Any]) -> Contributor:
    author = authorship.get("author") or {}
    return {
        "name": author.get("display_name") or authorship.get("raw_author_name") or "",
        "id": _id(author.get("id")),
        "orcid": author.get("orcid"),
        "complete_career": authorship.get("complete_career"),
        "institutions": [
            {"id": _id(institution.get("id")), "name": institution.get("display_name")}
            for institution in authorship.get("institutions") or ()
        ],
    }


def _fits(names: set[str]) -> bool:
    dotted = any(name.startswith(("authorships ", "primary location ", "referenced works")) for name in names)
    return ("id" in names and dotted) or (
        "work id" in names and len(names & {"title", "author", "year", "doi"}) > 1
    )


def _row(row: dict[str, str]) -> Record:
    cell = {field: row[name] for field, names in _COLUMNS.items() for name in names[::-1] if name in row}.get
    if not _id(cell("id")):
        raise ValueError("it has no OpenAlex id")
    names = cell("names", "").split("|")

    def for_each_author(field: str) -> list[str]:
        """A column that leaves out some authors cannot be lined up with the names."""
        values = cell(field, "").split("|")
        return values if len(values) == len(names) else [""] * len(names)

    people: list[Contributor] = [
        {"name": name, "id": _id(id_), "orcid": orcid}
        for name, id_, orcid in zip(
            names, for_each_author("author_ids"), for_each_author("orcids"), strict=True
        )
        if name != "None"
    ]
    # The CSV does not say who belongs to which institution, unless there is just one of either.
    places = dict(zip(split(cell("institution_ids"), "|"), split(cell("institutions"), "|"), strict=False))
    places |= {id_: name for id_, _, name in _INSTITUTION.findall(cell("institution_dicts", ""))}
    if len(places) == 1 or len(people) == 1:
        for person in people:
            person["institutions"] = [{"id": _id(id_), "name": name} for id_, name in places.items()]
    return {
        "id": _id(cell("id")),
        "other_ids": identifiers(pmid=count(_last_part(cell("pmid")))),
        "title": without_markup(cell("title")),
        "year": year_in(cell("year")),
        "venue": cell("venue"),
        "venue_id": _id(cell("venue_id")),
        "doi": cell("doi"),
        "abstract": cell("abstract"),
        "keywords": split(cell("keywords"), "|"),
        "type": cell("type"),
        "retracted": cell("retracted", "").lower() in ("true", "1", "yes", "retracted"),
        "volume": cell("volume"),
        "pages": page_range(cell("first_page"), cell("last_page")),
        "reported_citations": count(cell("citations")),
        "authors": people,
        "references": [f"openalex:{key}" for key in re.findall(r"\bW\d+", cell("references", ""))],
    }


FORMATS = [
    Format("openalex", _recognises, _works, _work),
    table_format("openalex-csv", _fits, [name for names in _COLUMNS.values() for name in names], _row),
]

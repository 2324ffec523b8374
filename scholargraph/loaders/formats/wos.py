"""Web of Science: plain text, tab-separated text and Excel. Its BibTeX is mapped to the same tags."""

import re
from collections.abc import Iterator

from scholargraph.loaders.formats.format import (
    Format,
    count,
    identifiers,
    pages_or_number,
    split,
    table_format,
    year_in,
)
from scholargraph.loaders.formats.wos_references import with_cited_works
from scholargraph.loaders.inputs import Input
from scholargraph.loaders.record import Contributor, Record
from scholargraph.loaders.syntax.tagged import Tagged, one_line

_TEXT = Tagged(tag=r"([A-Z][A-Z0-9])(?: |(?=\n))", first=r"PT [A-Z]", last="ER")
# The Excel export spells the tags out.
_COLUMNS = {
    "AU": "authors", "AF": "author full names", "CA": "group authors", "TI": "article title",
    "SO": "source title", "DT": "document type", "DE": "author keywords", "ID": "keywords plus",
    "AB": "abstract", "C1": "addresses", "OI": "orcids", "CR": "cited references",
    "TC": "times cited wos core", "J9": "journal abbreviation", "JI": "journal iso abbreviation",
    "PY": "publication year", "VL": "volume", "BP": "start page", "EP": "end page", "AR": "article number",
    "DI": "doi", "EA": "early access date", "EY": "early access year", "PM": "pubmed id",
    "UT": "ut unique wos id",
}  # fmt: skip
_TAGS = {name: tag for tag, column in _COLUMNS.items() for name in (column, tag.lower())}
_ADDRESS = re.compile(r"\[([^\[\]]*)\] ([^,;\n]*)")
# A semicolon may also stand inside a DOI.
_BETWEEN_ITEMS = re.compile(r"; (?=\S)")


def paper(tags: dict[str, str]) -> Record:
    """The items of AU, AF, CA, CR and C1 stand one to a line. `with_cited_works` finishes the record."""
    value = tags.get
    return {
        "id": wos_id(value("UT")),
        "other_ids": identifiers(pmid=value("PM")),
        "title": one_line(value("TI", "")),
        "year": year_in(value("PY") or value("EY") or value("EA")),
        "venue": one_line(value("SO", "")),
        "venue_aliases": [value("J9", ""), value("JI", "")],
        "doi": value("DI"),
        "abstract": one_line(value("AB", "")),
        "keywords": split(one_line(value("DE") or value("ID", ""))),
        "type": value("DT"),
        "volume": value("VL"),
        "pages": pages_or_number(value("BP"), value("EP"), value("AR")),
        "reported_citations": count(value("TC")),
        "authors": _byline(tags, value("OI")),
        "references": split(tags.get("CR"), "\n"),
    }


def wos_id(accession: str | None) -> str | None:
    return f"wos:{re.sub('^(WOS|ISI):', '', accession)}" if accession else None


def _byline(tags: dict[str, str], orcids: str | None) -> list[Contributor]:
    names = split(tags.get("AF") or tags.get("AU") or tags.get("CA"), "\n")
    people: list[Contributor] = [{"name": name, "institutions": []} for name in names]
    by_name = {person["name"].lower(): person for person in people}
    for group, institution in _ADDRESS.findall(tags.get("C1", "")):
        for name in group.lower().split(";"):
            if person := by_name.get(one_line(name)):
                person["institutions"].append({"name": institution})  # type: ignore[union-attr]
    if orcids:
        _add_orcids(people, orcids)
    return people


def _add_orcids(people: list[Contributor], orcids: str) -> None:
    """ORCIDs come in their own order, under names as their owners spell them. A doubtful one is left out."""

    def key(name: str) -> tuple[str, str]:
        family, _, given = name.lower().partition(",")
        return family.strip(), given.strip()[:1]

    namesakes: dict[tuple[str, str], list[Contributor]] = {}
    for person in people:
        namesakes.setdefault(key(person["name"]), []).append(person)
    claims: dict[tuple[str, str], set[str]] = {}
    for name, _, orcid in (item.rpartition("/") for item in orcids.split(";")):
        claims.setdefault(key(name), set()).add(orcid)
    for name_key, claimed in claims.items():
        if len(claimed) == 1 and len(fitting := namesakes.get(name_key, [])) == 1:
            fitting[0]["orcid"] = claimed.pop()


def _text_records(source: Input) -> Iterator[dict[str, str]]:
    unended = None
    for tags in _TEXT.records(source):
        unended = None if "EF" in tags else source.place
        yield {tag: tags[tag][0].strip() for tag in _COLUMNS if tag in tags}
    if unended == source.place and source.head.startswith("FN "):
        raise source.bad("it is cut off after the record that begins here: it must end with an EF line")


def _row(cells: dict[str, str]) -> Record:
    tags = {_TAGS[name]: cell for name, cell in cells.items()}
    return paper(
        tags | {tag: _BETWEEN_ITEMS.sub("\n", tags[tag]) for tag in ("AU", "AF", "CA", "CR") if tag in tags}
    )


FORMATS = [
    Format(
        "wos-text",
        lambda source: _TEXT.begins(source) and re.search(r"(?m)^(?:FN|AU|TI|UT) \S", source.head[:5_000]),
        _text_records,
        paper,
        with_cited_works,
    ),
    table_format(
        "wos-tab",
        lambda names: {"pt", "au", "ti"} <= names or {"ti", "ut"} <= names or "ut unique wos id" in names,
        _TAGS,
        _row,
    )._replace(finish=with_cited_works),
]

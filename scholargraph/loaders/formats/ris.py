"""RIS, with what Scopus and Web of Science put in its notes."""

import re

from scholargraph.loaders.formats.format import (
    Format,
    count,
    identifiers,
    pages_or_number,
    prefixed,
    split,
    year_in,
)
from scholargraph.loaders.formats.scopus import EID, NO_ABSTRACT
from scholargraph.loaders.formats.scopus_references import scopus_references
from scholargraph.loaders.formats.wos import wos_id
from scholargraph.loaders.inputs import Input
from scholargraph.loaders.record import Record
from scholargraph.loaders.syntax.tagged import Tagged, Tags, first, one_line

_RIS = Tagged(tag=r"([A-Z][A-Z0-9]) {1,2}[-–](?: |(?=\n))", first=r"TY {1,2}[-–]", last="ER")
_TIMES_CITED = re.compile(r"(?:Cited By ?:|Times Cited in Web of Science Core Collection:) *(\d+)")
_VENUES = ("T2", "JF", "JO", "BT", "C3", "JA", "J2", "J1")


def _paper(tags: Tags) -> Record:
    notes = tags.get("N1", [])
    accession = first(tags, "AN") or ""
    eid = re.search(EID, " ".join(tags.get("UR", [])))
    from_scopus, from_wos = eid or first(tags, "DB") == "Scopus", accession.startswith(("WOS:", "ISI:"))
    cited = _TIMES_CITED.search(" ".join(notes))
    references = next((note.partition("References:")[2] for note in notes if "References:" in note), "")
    doi_links = (link for link in tags.get("UR", []) if "doi.org/" in link)
    return {
        "id": wos_id(accession) if from_wos else prefixed("scopus", eid and eid[0]),
        "other_ids": identifiers(pmid=from_scopus and first(tags, "C2")),
        "title": first(tags, "TI", "T1", "CT", "BT"),
        "year": year_in(first(tags, "PY", "Y1", "DA", "C6")),
        "venue": first(tags, *(tag for tag in _VENUES if tag != "C3" or from_scopus)),
        "venue_aliases": [one_line(tags[tag][0]) for tag in ("J2", "JA", "JO", "J9", "JI") if tag in tags],
        "doi": first(tags, "DO", "DI") or next(doi_links, None),
        "abstract": (first(tags, "AB", "N2") or "").removeprefix(NO_ABSTRACT),
        "keywords": [keyword for lines in tags.get("KW", []) for keyword in split(lines.replace("\n", ";"))],
        "type": (from_scopus and first(tags, "M3")) or first(tags, "TY"),
        "volume": first(tags, "VL"),
        "pages": pages_or_number(first(tags, "SP"), first(tags, "EP"), first(tags, "C7")),
        "reported_citations": count(cited[1]) if cited else 0 if from_scopus and notes else None,
        "authors": [{"name": one_line(name)} for name in tags.get("AU") or tags.get("A1", [])],
        "cited_works": scopus_references(references) if from_scopus else None,
    }


def _marked(name: str, mark: str) -> Format:
    def recognises(source: Input) -> bool:
        return _RIS.begins(source) and mark in source.head

    return Format(name, recognises, _RIS.records, _paper)


FORMATS = [_marked("scopus-ris", "\nDB  - Scopus"), _marked("wos-ris", "\nAN  - WOS:"), _marked("ris", "")]

"""DBLP's XML: the whole dump, or the export of a person or a record."""

import re
from xml.etree.ElementTree import Element

from scholargraph.loaders.formats.format import Format, year_in
from scholargraph.loaders.record import Contributor, Record
from scholargraph.loaders.syntax import xml

_WORKS = (
    "article",
    "inproceedings",
    "proceedings",
    "book",
    "incollection",
    "phdthesis",
    "mastersthesis",
    "data",
)
_TYPES = {"informal": "preprint", "survey": "review", "software": "software", "data": "dataset"}


def _paper(element: Element) -> Record | None:
    work = element[0] if element.tag == "r" else element
    if work.tag not in _WORKS:  # people's pages
        return None
    marks = work.get("publtype", "").split()
    links = [link.text or "" for link in work.findall("ee")]
    eprints = (re.search(r"arxiv\.org/abs/(.+)", link) for link in links)
    return {
        "id": f"dblp:{work.attrib['key']}",
        "other_ids": [f"arxiv:{eprint[1]}" for eprint in eprints if eprint],
        "title": (xml.text(work, "title") or "").removesuffix("."),
        "year": year_in(work.findtext("year")),
        "venue": work.findtext("journal") or work.findtext("booktitle"),
        "doi": next((link for link in links if "doi.org/" in link), None),
        "type": next((_TYPES[mark] for mark in marks if mark in _TYPES), work.tag),
        "retracted": "withdrawn" in marks or None,
        "volume": work.findtext("volume"),
        "pages": work.findtext("pages"),
        "authors": [_contributor(author) for author in work.findall("author")],
        "references": [
            f"dblp:{cite.text}" for cite in work.findall("cite") if cite.text not in (None, "...")
        ],
    }


def _contributor(author: Element) -> Contributor:
    """In DBLP the name is the id: namesakes are numbered, as in "Wei Wang 0001"."""
    name = author.text or ""
    return {"name": re.sub(r" \d{4}$", "", name), "id": name and f"dblp:{name}", "orcid": author.get("orcid")}


FORMATS = [Format("dblp", lambda source: xml.root(source) in ("dblp", "dblpperson"), xml.children, _paper)]

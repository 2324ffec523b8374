"""BibTeX and BibLaTeX, with the fields that Web of Science and Scopus add."""

import re

from scholargraph.loaders.formats import wos
from scholargraph.loaders.formats.format import Format, count, identifiers, prefixed, year_in
from scholargraph.loaders.formats.scopus import EID
from scholargraph.loaders.formats.scopus_references import scopus_references
from scholargraph.loaders.formats.wos_references import with_cited_works
from scholargraph.loaders.inputs import Input
from scholargraph.loaders.record import Record
from scholargraph.loaders.syntax import bibtex, tex
from scholargraph.loaders.syntax.tagged import one_line

_WOS_TAGS = {
    "unique-id": "UT", "title": "TI", "booktitle": "SO", "journal": "SO", "journal-iso": "JI", "year": "PY",
    "earlyaccessdate": "EA", "doi": "DI", "abstract": "AB", "keywords": "DE", "keywords-plus": "ID",
    "type": "DT", "volume": "VL", "article-number": "AR", "times-cited": "TC", "orcid-numbers": "OI",
    "cited-references": "CR",
}  # fmt: skip
_NOT_WORKS = ("set", "xdata", "control", "ieeetranbstctl")


def _paper(entry: dict[str, str]) -> Record | None:
    def value(*names: str) -> str:
        return next((one_line(tex.plain(entry[name])) for name in names if entry.get(name)), "")

    if entry["@type"] in _NOT_WORKS:
        return None
    if "unique-id" in entry:
        return _wos_paper(entry)
    eid = re.search(EID, entry.get("url", ""))
    from_scopus = eid or value("source") == "Scopus"
    cited = re.search(r"(?i)cited by:? ?(\d+)", entry.get("note", ""))
    on_arxiv = value("archiveprefix", "eprinttype").lower() == "arxiv"
    keywords = value("author_keywords", "keywords")
    return {
        "id": prefixed("scopus", eid and eid[0]),
        "other_ids": identifiers(
            arxiv=on_arxiv and re.sub(r"v\d+$", "", value("eprint")), pmid=value("pmid", "pubmed_id")
        ),
        "title": value("title"),
        "year": year_in(value("year", "date")),
        "venue": value("journal", "journaltitle", "booktitle"),
        "venue_aliases": [value("abbrev_source_title", "shortjournal")],
        "doi": re.sub(r"[{}\\]", "", entry.get("doi", "")),
        "abstract": value("abstract", "abstractnote"),
        "keywords": keywords.split(";" if ";" in keywords else ","),
        "type": (from_scopus and value("document_type", "type"))
        or ("preprint" if on_arxiv and entry["@type"] == "misc" else entry["@type"]),
        "volume": value("volume"),
        "pages": re.sub(r" ?[-–]+ ?", "-", value("pages", "art_number", "articleno", "eid")),
        "reported_citations": count(cited and cited[1]),
        "authors": [{"name": name} for name in _names(entry.get("author", ""))],
        "cited_works": scopus_references(value("references")) if from_scopus else None,
    }


def _names(field: str) -> list[str]:
    names = (tex.plain(name) for name in bibtex.split_names(field) if name != "others")
    # BibTeX writes "King, Jr., Martin".
    return [re.sub(r"^([^,]+), ?([JS]r\.?|I[IV]+), ?(.+)", r"\1, \3, \2", name) for name in names]


def _wos_paper(entry: dict[str, str]) -> Record:
    tags = {tag: tex.plain(entry[field]) for field, tag in _WOS_TAGS.items() if field in entry}
    authors = entry.get("author", "")
    tags["AF"] = "\n".join(_names(authors[1:-1] if re.fullmatch(r"\{[^{}]*\}", authors) else authors))
    tags["BP"], _, tags["EP"] = tex.plain(entry.get("pages", "")).partition("-")
    tags["CR"] = re.sub(r"(?m)\. *$", "", tags.get("CR", ""))
    addresses = (line.strip().split(", ") for line in tex.plain(entry.get("affiliation", "")).split("\n"))
    tags["C1"] = "\n".join(_bracketed(parts) for parts in addresses)
    return wos.paper(tags)


def _bracketed(parts: list[str]) -> str:
    """ "Lee, Kim; Roy, Bo, Univ Oslo, Norway" as the text export has it: "[Lee, Kim; Roy, Bo] Univ Oslo"."""
    end = 2 + sum(";" in part for part in parts)
    return f"[{', '.join(parts[:end])}] {parts[end]}" if len(parts) > end else ""


def _marked(name: str, mark: str) -> Format:
    def recognises(source: Input) -> object:
        return (
            bibtex.ENTRY.search(source.head[:100_000])
            and re.search(mark, source.head)
            and not source.name.lower().endswith((".md", ".rst", ".tex", ".html"))
        )

    return Format(name, recognises, bibtex.entries, _paper, with_cited_works)


FORMATS = [
    _marked("wos-bibtex", r"Unique-ID *="),
    _marked("scopus-bibtex", r"source *= *\{Scopus\}"),
    _marked("bibtex", ""),
]

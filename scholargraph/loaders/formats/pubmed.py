"""PubMed: the MEDLINE text that its website saves, and the XML of its API and baseline files."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from scholargraph.loaders.formats.format import Format, identifiers, prefixed, year_in
from scholargraph.loaders.record import CitedWork, Contributor, Record
from scholargraph.loaders.syntax import xml
from scholargraph.loaders.syntax.tagged import Tagged, Tags, first, one_line

# An author's lines follow the name, so all are kept together as one value of FAU.
_MEDLINE = Tagged(tag=r"(?!AU  -|AD  -|AUID-)([A-Z]{2,4}) {0,2}[-–] ", first="PMID- ")
_AUTHOR_LINE = re.compile(r"\n(AU|AD|AUID) *- ")


def _type(kinds: Iterable[str | None]) -> str:
    # "Comment" and "Case Reports" describe articles and letters alike.
    return "; ".join(kind for kind in kinds if kind and kind not in ("Comment", "Case Reports"))


def _medline_paper(tags: Tags) -> Record:
    if "SO" not in tags and "BTI" not in tags and "PST" not in tags:
        raise ValueError("the record that begins here is cut off: it has no SO line")
    # Records before 2002 may name authors only by AU lines, which then follow some other field.
    short_names = [
        name for values in tags.values() for value in values for name in re.findall(r"\nAU  - (.*)", value)
    ]
    people = [_medline_author(lines) for lines in tags.get("FAU", ())] or [
        {"name": name} for name in short_names
    ]
    tags = {tag: [_AUTHOR_LINE.split(value, 1)[0] for value in values] for tag, values in tags.items()}
    locations = [one_line(value) for tag in ("LID", "AID") for value in tags.get(tag, ())]
    return {
        "id": prefixed("pmid", first(tags, "PMID")),
        "other_ids": identifiers(pmcid=first(tags, "PMC")),
        "title": first(tags, "TI", "BTI", "TT"),
        "year": year_in(first(tags, "DP")),
        "venue": first(tags, "JT", "TA", "BTI"),
        "venue_aliases": tags.get("TA"),
        "doi": next((location for location in locations if location.endswith("[doi]")), None),
        "abstract": first(tags, "AB"),
        "keywords": [one_line(term).replace("*", "") for term in tags.get("OT") or tags.get("MH") or ()],
        "type": _type(map(one_line, tags.get("PT", ()))),
        "volume": first(tags, "VI"),
        "pages": first(tags, "PG") or next((place for place in locations if "[" not in place), None),
        "authors": people or [{"name": one_line(group)} for group in tags.get("CN", ())],
    }


def _medline_author(lines: str) -> Contributor:
    name, *rest = map(one_line, _AUTHOR_LINE.split(lines))
    details = list(zip(rest[::2], rest[1::2], strict=True))
    return {
        "name": name,
        "orcid": next((value for tag, value in details if tag == "AUID" and "ORCID" in value), None),
        "institutions": [{"name": value} for tag, value in details if tag == "AD"],
    }


def _xml_paper(record: Element) -> Record | None:
    if record.tag not in ("PubmedArticle", "PubmedBookArticle"):  # lists of deleted records
        return None
    citation = record[0]
    article = next(iter(citation.findall("Article")), citation)
    ids = _ids(record.find("*/ArticleIdList"))
    terms = citation.findall("KeywordList/Keyword") or citation.findall("MeshHeadingList/*/DescriptorName")
    authors = [byline for byline in article.findall("AuthorList") if byline.get("Type") != "editors"]
    return {
        "id": prefixed("pmid", citation.findtext("PMID")),
        "other_ids": identifiers(pmcid=ids.get("pmc")),
        "title": xml.text(article, "ArticleTitle")
        or xml.text(article, "VernacularTitle")
        or xml.text(article, "Book/BookTitle"),
        "year": year_in(article.findtext(".//PubDate/Year") or article.findtext(".//PubDate/MedlineDate")),
        "venue": article.findtext("Journal/Title") or xml.text(article, "Book/BookTitle"),
        "venue_aliases": [article.findtext("Journal/ISOAbbreviation", "")],
        "doi": ids.get("doi") or article.findtext("ELocationID[@EIdType='doi']"),
        "abstract": " ".join(xml.text(part) or "" for part in article.findall("Abstract/AbstractText")),
        "keywords": [xml.text(term) or "" for term in terms],
        "type": _type(kind.text for kind in article.iter("PublicationType")),
        "volume": article.findtext("Journal/JournalIssue/Volume"),
        "pages": article.findtext("Pagination/MedlinePgn") or article.findtext("Pagination/StartPage"),
        "authors": [
            _xml_author(author) for byline in authors for author in byline if author.get("ValidYN") != "N"
        ],
        "cited_works": [_cited(reference) for reference in record.iter("Reference")],
    }


def _ids(listing: Element | None) -> dict[str, str | None]:
    return {} if listing is None else {id_.get("IdType", "pubmed"): id_.text for id_ in listing}


def _xml_author(author: Element) -> Contributor:
    name = ", ".join(filter(None, map(author.findtext, ("LastName", "ForeName", "Suffix"))))
    return {
        "name": name or xml.text(author, "CollectiveName") or "",
        "orcid": author.findtext("Identifier[@Source='ORCID']"),
        "institutions": [{"name": xml.text(place)} for place in author.iter("Affiliation")],
    }


def _cited(reference: Element) -> CitedWork:
    ids, text = _ids(reference.find("ArticleIdList")), xml.text(reference, "Citation")
    return {"id": prefixed("pmid", ids.get("pubmed")), "doi": ids.get("doi"), "text": text}


FORMATS = [
    Format("pubmed-xml", lambda source: xml.root(source) == "PubmedArticleSet", xml.children, _xml_paper),
    Format("pubmed-medline", _MEDLINE.begins, _MEDLINE.records, _medline_paper),
]

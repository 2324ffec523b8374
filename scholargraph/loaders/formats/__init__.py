"""The formats, in the order in which they are tried. To add one, write its module and name it here."""

from importlib import import_module

from scholargraph.loaders.formats.format import Format

_MODULES = (
    "hep_th",
    "openalex",
    "semantic_scholar",
    "crossref",
    "inspire",
    "aminer",
    "native",
    "dblp",
    "pubmed",
    "ris",
    "wos",
    "scopus",
    "lens",
    "bibtex",
    "table",
)
FORMATS: list[Format] = [
    format_ for name in _MODULES for format_ in import_module(f"{__name__}.{name}").FORMATS
]

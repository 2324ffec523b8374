"""The formats, in the order in which they are tried. To add one, write its module and name it here."""

from scholargraph.loaders.formats import hep_th, native
from scholargraph.loaders.formats.format import Format

FORMATS: tuple[Format, ...] = (
    hep_th.ABSTRACTS,
    hep_th.CITATIONS,
    native.NATIVE,
)

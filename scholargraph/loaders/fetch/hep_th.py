"""arXiv hep-th 1992-2003 from KDD Cup 2003, as SNAP distributes it."""

import gzip
import zlib
from pathlib import Path

from scholargraph.errors import ServerError
from scholargraph.loaders.fetch.service import Service

FILES = ("cit-HepTh-abstracts.tar.gz", "cit-HepTh.txt.gz")


def fetch_hep_th(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with Service("SNAP", "https://snap.stanford.edu/data") as snap:
        for name in FILES:
            if not (folder / name).exists():
                snap.download(name, unfinished := folder / f".{name}.partial")
                _check(unfinished, name)
                unfinished.replace(folder / name)


def _check(file: Path, name: str) -> None:
    """By gzip's own checksum, since SNAP publishes none."""
    try:
        gzip.decompress(file.read_bytes())
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        file.unlink()
        raise ServerError(f"{name} arrived damaged. Run the same command again.") from error

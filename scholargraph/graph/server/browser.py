"""Neo4j Browser's jar, with the product's guide added."""

import hashlib
import io
import zipfile
from pathlib import Path

from scholargraph.graph import places


def with_guide(original: Path) -> Path:
    """A copy of the jar that also serves the guide: Jetty takes `browser/` from one jar only."""
    guide = b"<article class='guide'><h3>scholargraph</h3></article>"
    copy = places.cache() / "browser" / f"{original.stem}-{hashlib.sha256(guide).hexdigest()[:12]}.jar"
    content = io.BytesIO(original.read_bytes())
    with zipfile.ZipFile(content, "a") as jar:
        jar.writestr(zipfile.ZipInfo("browser/scholargraph.html"), guide)
    if not copy.exists() or copy.read_bytes() != content.getvalue():
        places.write_atomically(copy, content.getvalue())
    return copy

"""Neo4j Browser's jar, with the product's guide added."""

import hashlib
import io
import zipfile
from pathlib import Path

from jinja2 import Template

from scholargraph.cypher import named_query
from scholargraph.cypher.contents import grouped
from scholargraph.graph import places
from scholargraph.graph.schema import LINKS


def guide_page() -> str:
    template = Template(Path(__file__).with_name("guide.html").read_text("utf-8"), autoescape=True)
    return template.render(groups=grouped(), links=LINKS.values(), first=named_query("coauthors"))


def with_guide(original: Path) -> Path:
    """A copy of the jar that also serves the guide: Jetty takes `browser/` from one jar only."""
    guide = guide_page().encode()
    copy = places.cache() / "browser" / f"{original.stem}-{hashlib.sha256(guide).hexdigest()[:12]}.jar"
    content = io.BytesIO(original.read_bytes())
    with zipfile.ZipFile(content, "a") as jar:
        jar.writestr(zipfile.ZipInfo("browser/scholargraph.html"), guide)
    if not copy.exists() or copy.read_bytes() != content.getvalue():
        places.write_atomically(copy, content.getvalue())
    return copy

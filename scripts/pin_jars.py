"""Rewrite the list of the server's jars and their hashes from Maven's own resolution. Needs `mvn`.

Change the versions in scholargraph/graph/server/jars.py and docker-compose.yml, then run this.
"""

import hashlib
import re
import subprocess
import tempfile
from pathlib import Path

from scholargraph.graph.server.jars import BROWSER_VERSION, NEO4J_VERSION, PINS

RESOLVED = re.compile(
    r"^\s+([^:\s]+):([^:]+):jar:(?:([^:]+):)?([^:]+):(?:compile|runtime):(.+?\.jar)\b", re.M
)


def resolve(roots: list[tuple[str, str, str]]) -> list[tuple[str, str, str, str, Path]]:
    """Group, artifact, version, classifier and local file of everything that the roots need at run time."""
    dependencies = "".join(
        f"<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
        f"<version>{version}</version></dependency>"
        for group, artifact, version in roots
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(
            "<project><modelVersion>4.0.0</modelVersion><groupId>pins</groupId><artifactId>pins</artifactId>"
            f"<version>1</version><dependencies>{dependencies}</dependencies></project>"
        )
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename", "-DoutputFile=list.txt"]
        subprocess.run(
            ["mvn", "-q", "-B", "--strict-checksums", "dependency:list", *options], cwd=folder, check=True
        )
        found = RESOLVED.findall(Path(folder, "list.txt").read_text())
    return sorted(
        (group, name, version, classifier, Path(file)) for group, name, classifier, version, file in found
    )


def server_roots(version: str) -> list[tuple[str, str, str]]:
    return [("org.neo4j", "neo4j", version), ("org.neo4j.app", "neo4j-server", version)]


if __name__ == "__main__":
    jars = resolve([*server_roots(NEO4J_VERSION), ("org.neo4j.client", "neo4j-browser", BROWSER_VERSION)])
    lines = (f"{':'.join(jar[:4])} {hashlib.sha256(jar[4].read_bytes()).hexdigest()}\n" for jar in jars)
    PINS.write_text("".join(lines))
    print(f"Pinned {len(jars)} jars")

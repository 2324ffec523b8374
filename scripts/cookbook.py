"""Write docs/cookbook.md from the named queries. A test fails when it is stale."""

from collections.abc import Iterator
from pathlib import Path

from scholargraph.cypher.contents import grouped

PATH = Path(__file__).parents[1] / "docs" / "cookbook.md"
_INTRO = """# Cookbook

<!-- Written by `make docs` from scholargraph/cypher/. Edit the queries, not this page. -->

Each query works as pasted into Neo4j Browser, on any graph. To ask about something else, change a value in
its first lines. `scholargraph db browser` opens a guide that holds them all, and draws those that return
paths. They also run by name:

```sh
scholargraph query overlooked_authors --param max_h_index=3
```

A query about scores has no rows until `scholargraph analyse` has computed them. The properties are listed in
[the graph's model](graph.md).
"""


def page() -> str:
    return "\n".join(_lines())


def _lines() -> Iterator[str]:
    yield from (_INTRO, "| about | queries |", "|---|---|")
    for title, queries in grouped().items():
        yield f"| {title} | {', '.join(f'[{query.name}](#{query.name})' for query in queries)} |"
    yield ""
    for title, queries in grouped().items():
        yield f"## {title}\n"
        for query in queries:
            yield f"### {query.name}\n\n```cypher\n{query.text}```\n"


if __name__ == "__main__":
    PATH.write_text(page(), "utf-8")

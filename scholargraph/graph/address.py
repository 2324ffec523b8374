"""Where a Neo4j is, and how to log in."""

import os
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str | None = field(repr=False)
    database: str | None = None
    managed: bool = False

    @classmethod
    def from_environment(cls) -> "Address | None":
        if not (uri := os.environ.get("NEO4J_URI")):
            return None
        read = os.environ.get
        return cls(
            uri, read("NEO4J_USERNAME") or "neo4j", read("NEO4J_PASSWORD"), read("NEO4J_DATABASE") or None
        )

    def environment(self) -> dict[str, str]:
        values = {
            "URI": self.uri,
            "USERNAME": self.username,
            "PASSWORD": self.password,
            "DATABASE": self.database,
        }
        return {f"NEO4J_{name}": value for name, value in values.items() if value}

"""The managed Neo4j: one real server process per named graph."""

"""Neo4j: the managed server, the schema, writing and reading. The only importer of the driver."""

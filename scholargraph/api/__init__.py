"""The `Graph` object: wires loaders, the graph, analyses and views together."""

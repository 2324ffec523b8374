"""The graph, or one of its networks, in other programs' formats."""

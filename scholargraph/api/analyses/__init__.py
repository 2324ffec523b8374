"""What each analysis takes from the graph, and what it hands back."""

// The index gives the order of the scores; only the ties are sorted here.
MATCH (n:<label>) WHERE n.<by> IS NOT NULL
WITH n ORDER BY n.<by> DESC, -n.citations, n.id LIMIT $limit
RETURN collect([n.<columns>]) AS rows

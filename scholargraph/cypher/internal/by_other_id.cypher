// Other sources' ids, ORCIDs, and the ids of nodes that were merged away.
CALL db.index.fulltext.queryNodes('scholargraph_identifiers', $search) YIELD node AS n
WHERE any(label IN labels(n) WHERE label IN $labels)
RETURN labels(n) AS labels, properties(n) AS properties
LIMIT 50

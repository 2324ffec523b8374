// Papers outnumber all else, so each label gets its own share of the best matches.
CALL db.index.fulltext.queryNodes('scholargraph_names', $search, {limit: 5000}) YIELD node AS n
WITH n, head([label IN labels(n) WHERE label IN $labels]) AS label
WHERE label IS NOT NULL AND n.id IS NOT NULL
WITH label, collect(n)[..$limit] AS best
UNWIND best AS n
RETURN labels(n) AS labels, properties(n) AS properties

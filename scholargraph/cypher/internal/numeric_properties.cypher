// Judged by a sample, so that it is quick on any graph.
MATCH (n:<label>) WITH n LIMIT 300
UNWIND keys(n) AS name
WITH n, name WHERE n[name] IS :: INTEGER | FLOAT
RETURN collect(DISTINCT name) AS names

// Citations of works that were outside the graph, and are now being loaded.
MATCH (citing:Paper)-[:REFERS_TO]->(cited:Reference) WHERE cited.id IN $ids
RETURN collect(citing.id) AS starts, collect(cited.id) AS ends

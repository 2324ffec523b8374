// For each of these papers, those of a window that cite it.
UNWIND $ids AS id
MATCH (:Paper {id: id})<-[:CITES]-(citing:Paper)
WHERE $years[0] <= citing.year <= $years[1]
WITH id, collect(DISTINCT citing.id) AS citers
RETURN collect([id, citers]) AS links

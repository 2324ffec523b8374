// Draw a paper's cascade
// Window by window, the most cited papers that cite the previous window's. `cascade` counts every paper,
// in the windows that the score uses.
WITH null AS paper, // its id or DOI; null for the most inspiring
     3 AS window, // the years in a window
     3 AS windows, // how many
     5 AS width // the papers drawn in each
CALL (paper) {
  MATCH (work:Paper) WHERE work.id = toString(paper) OR work.doi = toLower(toString(paper)) RETURN work
  UNION
  WITH * WHERE paper IS NULL
  MATCH (work:Paper) WHERE work.inspiration IS NOT NULL
  RETURN work ORDER BY work.inspiration DESC LIMIT 1
}
WITH reduce(layers = [[work]], step IN range(0, windows - 1) | layers + [COLLECT {
       UNWIND layers[-1] AS cited
       MATCH (cited)<-[:CITES]-(citing:Paper)
       WHERE step * window < citing.year - work.year <= (step + 1) * window
       RETURN DISTINCT citing ORDER BY citing.citations DESC, citing.id
     }[..width]]) AS layers
UNWIND range(1, size(layers) - 1) AS window
UNWIND layers[window] AS citing
MATCH citation = (citing)-[:CITES]->(cited) WHERE cited IN layers[window - 1]
RETURN window, citation

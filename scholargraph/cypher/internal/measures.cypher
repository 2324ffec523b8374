MATCH (m:Measure)
RETURN properties(m) AS measure ORDER BY m.rank

// The citation steps that one page of papers takes within the windows' $years, or at any time if that is null.
UNWIND range($first, $last) AS number
MATCH (citing:Paper) WHERE id(citing) = number AND ($years IS NULL OR $years[0] <= citing.year <= $years[1])
MATCH (citing)-[:CITES]->(cited)
RETURN collect(number) AS starts, collect(id(cited)) AS ends

MATCH (n:<label>)
RETURN DISTINCT keys(n) AS names

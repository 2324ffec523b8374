MATCH (n:<label>) WHERE n.<by> IS NOT NULL
RETURN count(n) AS count

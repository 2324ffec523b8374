// The ranges of node numbers in which the label occurs.
MATCH (n:<label>)
RETURN DISTINCT id(n) / $size AS page

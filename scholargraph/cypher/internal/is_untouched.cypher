// Whether the database holds nothing but the product's note about it.
RETURN NOT EXISTS { MATCH (n) WHERE NOT n:Scholargraph } AS untouched

// The generations in which no part lacks a piece.
MATCH (ledger:Ledger)
WITH ledger.generation AS generation, split(ledger.id, '/')[1] AS part, count(*) = max(ledger.pieces) AS whole
WITH generation, collect(whole) AS parts
WHERE NOT false IN parts
RETURN generation

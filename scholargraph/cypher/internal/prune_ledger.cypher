MATCH (ledger:Ledger) WHERE NOT ledger.generation IN $generations
WITH ledger LIMIT 50
DELETE ledger
RETURN count(*) AS deleted

UNWIND $pieces AS piece
CREATE (ledger:Ledger)
SET ledger = piece

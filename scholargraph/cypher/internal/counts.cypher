RETURN COUNT { (:Paper) } AS papers, COUNT { (:Author) } AS authors, COUNT { (:Venue) } AS venues,
       COUNT { ()-[:CITES]->() } AS citations, COUNT { (:Reference) } AS outside_references

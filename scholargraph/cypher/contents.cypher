// What the graph holds
// How many there are of each kind of node and relationship.
RETURN COUNT { (:Paper) } AS papers, COUNT { (:Author) } AS authors, COUNT { (:Venue) } AS venues,
       COUNT { (:Topic) } AS topics, COUNT { (:Reference) } AS works_cited_but_not_loaded,
       COUNT { ()-[:CITES]->() } AS citations, COUNT { ()-[:MENTORED]->() } AS mentorships

// What a cascade's explanation needs of each of its papers.
UNWIND $ids AS id
MATCH (paper:Paper {id: id})
WITH paper ORDER BY paper.year, paper.id
RETURN collect([paper.id, paper.title, paper.year, [(paper)<-[:AUTHORED]-(author:Author) | author.id]]) AS papers

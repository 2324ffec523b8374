// A topic over time
// Year by year: the papers on it, and the most cited of them.
WITH null AS topic, // its id, or words of its name; null for the largest
     0.2 AS min_weight // the least share of a paper that the topic must have
MATCH (subject:Topic)
WHERE topic IS NULL OR subject.id = topic OR toLower(subject.name) CONTAINS toLower(toString(topic))
WITH subject, min_weight ORDER BY subject.papers DESC LIMIT 1
MATCH (subject)<-[has:HAS_TOPIC]-(paper:Paper) WHERE has.weight > min_weight
WITH subject, paper ORDER BY coalesce(paper.citations, 0) DESC
WITH subject, paper.year AS year, collect(paper) AS papers
RETURN subject.name AS topic, year, size(papers) AS papers,
       CASE WHEN papers[0].citations > 0 THEN papers[0].title END AS most_cited
ORDER BY year

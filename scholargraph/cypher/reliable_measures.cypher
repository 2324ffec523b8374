// Which measures of authors can be trusted
// Reliability is the chance that an author's citations put them in the class that the measure gave them.
MATCH (measure:Measure)
RETURN measure.id AS name, round(measure.reliability, 3) AS reliability,
       round(measure.chance, 3) AS by_chance, measure.typical_papers_needed AS papers_needed
ORDER BY measure.rank

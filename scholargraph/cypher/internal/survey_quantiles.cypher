// At most about $limit evenly spaced values of a measure, for the ranked surveys and for the other ranked papers.
MATCH (paper:Paper) WHERE paper.inspiration IS NOT NULL AND paper.<measure> IS NOT NULL
WITH paper ORDER BY paper.<measure>
WITH coalesce(paper.survey, false) AS survey, collect(paper.<measure>) AS rising
RETURN survey, [place IN range(0, size(rising) - 1, 1 + size(rising) / $limit) | rising[place]] AS quantiles

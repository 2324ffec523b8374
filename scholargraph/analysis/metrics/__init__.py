"""The classic measures of authors, papers and venues.

Those that walk the citation graph (`pagerank`, `disruption`, `beauty`) need numba, and are imported from
their own modules.
"""

from scholargraph.analysis.metrics.authors import author_measures
from scholargraph.analysis.metrics.papers import (
    citation_count_phrase,
    citation_percentile,
    counts_towards_measures,
    has_citations,
    is_survey,
    local_citations,
    paper_citations,
)
from scholargraph.analysis.metrics.venues import impact_factor

__all__ = [
    "author_measures",
    "citation_count_phrase",
    "citation_percentile",
    "counts_towards_measures",
    "has_citations",
    "impact_factor",
    "is_survey",
    "local_citations",
    "paper_citations",
]

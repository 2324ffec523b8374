"""The analyses, in the order in which they run. Each has a module in `analyses`, with `run(job)`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Analysis:
    needs: str
    writes: str
    uses: tuple[str, ...] = ()  # a later change in these makes this one stale


ANALYSES = {
    "topics": Analysis("titles or abstracts", "Topic nodes and HAS_TOPIC"),
    "metrics": Analysis("papers; most measures need citations", "counts, the h-index and its kin, PageRank"),
    "inspiration": Analysis("citations, bylines and years", "inspiration and its ranks", ("topics",)),
    "mentorship": Analysis("bylines and years", "MENTORED, mentorship and menteeship"),
    "reliability": Analysis("citations and bylines", "Measure nodes and deciles", ("metrics", "inspiration")),
}
VARIANTS = ("author_inspiration", "independent_inspiration", "independent_author_inspiration")

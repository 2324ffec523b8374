"""The graph's model, declared once. Constraints, indexes, import headers and docs/graph.md come from it."""

from dataclasses import dataclass, field

from scholargraph.cypher import quoted

FORMAT = 1

# A property is declared as "name type: meaning", in the types of neo4j-admin's import headers.
_INSPIRATION = """
inspiration double: how fast its seed papers' cascade gains new authors, per window
inspiration_rank long: 1 is the highest; ties share a rank
inspiration_rank_low long: the best (smallest) rank over all the windows tried
inspiration_rank_high long: the worst (largest) rank over all the windows tried
inspiration_reach long: the new authors in the whole cascade
inspiration_depth long: the windows that the cascade reached
inspiration_curve long[]: the new authors up to each window
inspiration_layers long[]: the papers that joined the cascade in each window
"""
_PAPER = """
id string: unique; the file's own in the native format
title string: the caption
year long: of publication
doi string: bare, in lower case
abstract string: as the source gives it
keywords string[]: the authors' and the source's
type string: such as article, review or erratum
retracted boolean: as the source marks it
volume string: of the venue
pages string: or the article number
reported_citations long: the source's own count
other_ids string[]: its ids in other sources
sources string[]: the records that were merged into it
source_years long[]: each of those records' year
source_citations long[]: each of those records' citation count
"""
_PAPER_SCORES = """
own_clock_inspiration double: inspiration over the ten years after its own
own_clock_inspiration_percentile double: among all the papers of its year
own_clock_inspiration_reach long: the new authors in that cascade
own_clock_inspiration_curve long[]: the new authors up to each of its windows
own_clock_inspiration_layers long[]: the papers that joined in each of them
citations long: the source's count where it gives one, else the count in this graph
local_citations long: from the papers in this graph
citation_percentile double: among the papers of its year
pagerank double: over the citations in this graph
disruption double: the CD index, from -1 to 1
beauty double: the sleeping-beauty coefficient
survey boolean: a review, by its title or type
"""
_AUTHOR = """
id string: unique
name string: the caption
aliases string[]: other spellings
orcid string: bare
complete_career boolean: all of this person's papers were fetched
other_ids string[]: the sources' ids for this person
"""
_AUTHOR_SCORES = """
own_clock_inspiration double: their papers' mean percentile, counting five more at 50
own_clock_inspiration_rank long: 1 is the highest; ties share a rank
own_clock_inspiration_papers long: their papers that are old enough to score
papers long: in this graph
citations long: to those papers
first_year long: of the first of them
last_year long: of the last of them
h_index long: h papers have at least h citations each
g_index long: the top g papers have at least g² citations together
m_index double: the median citations of those h papers
i10_index long: papers with at least 10 citations
mean_citations double: per paper
median_citations double: per paper
max_citations long: of the most cited paper
papers_per_year double: from the first year to the last
h_per_year double: the h-index per career year
mean_citations_low double: the lower end of a 90% interval
mean_citations_high double: the upper end
median_citations_low double: the lower end of a 90% interval
median_citations_high double: the upper end
measure_deciles long[]: under each tested measure
decile long: under the most reliable measure
decile_probabilities double[]: the chance of belonging to each decile
mentorship_sum double: of the scores as a mentor
mentorship_mean double: of the scores as a mentor
menteeship_sum double: of the scores as a mentee
menteeship_mean double: of the scores as a mentee
"""
_VENUE = """
id string: unique
name string: the caption
aliases string[]: other spellings
"""
_VENUE_SCORES = """
papers long: in this graph
citations long: to those papers
impact_factor double: citations in the observation period, per seed-period paper and year
"""
_TOPIC_SCORES = """
id string: unique
name string: the caption
terms string[]: the ten likeliest words
papers long: on the topic
coherence double: how often its terms occur together
diffusion double: how fast new authors take the topic up, per window
"""
_REFERENCE = """
id string: unique
name string: the reference as printed
year long: of publication
"""
_INSTITUTION = """
id string: unique
name string: the caption
"""
_MEASURE_SCORES = """
id string: an author property, such as h_index
reliability double: the chance that an author's citations put them in their own decile
reliability_low double: the lower end of its interval
reliability_high double: the upper end
chance double: the reliability of a guess
rank long: 1 is the most reliable
most_reliable boolean: the measure behind each author's decile
control boolean: the first initial, which should tell nothing
coarse boolean: ties leave it with few classes
authors long: how many were tested
middle_reliability double: with the middle deciles pooled
middle_at_50_papers double: the same, for records of 50 papers
class_sizes long[]: the authors in each decile
class_citations long[]: each decile's papers in each citation bin
typical_papers_needed long: the median of papers_needed
confusion double[]: the chance of each decile given each true one, row by row
papers_needed long[]: for each decile, to be placed rightly nine times in ten
"""
_AUTHORED = """
position long: on the byline, from 1
printed_name string: as on this paper
source_id string: the source's id for the author
"""
_HAS_TOPIC = """
weight double: the topic's share of the paper
"""
_MENTORED = """
score double: the inferred probability
first_year long: of the joint papers
last_year long: of the joint papers
joint_papers long: how many
known boolean: from your labels, not inferred
reasons string[]: what moved the score most, each with its share of the log-odds
"""


@dataclass(frozen=True)
class Property:
    type: str
    meaning: str


def _declared(lines: str) -> dict[str, Property]:
    parts = (line.split(" ", 2) for line in lines.splitlines() if line)
    return {name: Property(kind.rstrip(":"), meaning) for name, kind, meaning in parts}


@dataclass(frozen=True)
class NodeKind:
    label: str
    table: str
    caption: str
    loaded: dict[str, Property]
    computed: dict[str, Property]
    indexed: tuple[str, ...] = ()


@dataclass(frozen=True)
class LinkKind:
    """`table` is the Corpus table that holds it, and `columns` are that table's start and end."""

    type: str
    start: str
    end: str
    table: str = ""
    columns: tuple[str, ...] = ()
    properties: dict[str, Property] = field(default_factory=dict)
    computed: bool = False
    # Given to a relationship that an analysis creates, and never changed by one afterwards.
    at_creation: dict[str, bool] = field(default_factory=dict)


def _node(label: str, caption: str, loaded: str, computed: str, *indexed: str) -> tuple[str, NodeKind]:
    return label, NodeKind(
        label, f"{label.lower()}s", caption, _declared(loaded), _declared(computed), indexed
    )


_RANKED = ("inspiration", "own_clock_inspiration")
NODES = dict(
    [
        _node("Paper", "title", _PAPER, _INSPIRATION + _PAPER_SCORES, "year", "doi", "citations", *_RANKED),
        _node(
            "Author",
            "name",
            _AUTHOR,
            _INSPIRATION + _AUTHOR_SCORES,
            "name",
            "h_index",
            "mentorship_sum",
            *_RANKED,
        ),
        _node("Venue", "name", _VENUE, _INSPIRATION + _VENUE_SCORES),
        _node("Reference", "name", _REFERENCE, "citations long: from the papers in this graph", "citations"),
        _node("Institution", "name", _INSTITUTION, ""),
        _node("Topic", "name", "", _TOPIC_SCORES + _INSPIRATION),
        _node("Measure", "id", "", _MEASURE_SCORES),
    ]
)
LINKS = {
    link.type: link
    for link in (
        LinkKind("AUTHORED", "Author", "Paper", "authorships", ("author", "paper"), _declared(_AUTHORED)),
        LinkKind("CITES", "Paper", "Paper", "citations", ("citing", "cited")),
        LinkKind("PUBLISHED_IN", "Paper", "Venue"),
        LinkKind("REFERS_TO", "Paper", "Reference", "refers_to", ("paper", "reference")),
        LinkKind("AFFILIATED_WITH", "Author", "Institution", "affiliations", ("author", "institution")),
        LinkKind(
            "HAS_TOPIC",
            "Paper",
            "Topic",
            "paper_topics",
            ("paper", "topic"),
            _declared(_HAS_TOPIC),
            True,
            {"computed": True},
        ),
        LinkKind(
            "MENTORED",
            "Author",
            "Author",
            "",
            (),
            _declared(_MENTORED),
            True,
            {"computed": True, "known": False},
        ),
    )
}
LOADED_NODES = {label: kind for label, kind in NODES.items() if kind.loaded}
LOADED_LINKS = {name: kind for name, kind in LINKS.items() if not kind.computed}
BOOKKEEPING = ("Run", "Scholargraph", "Ledger")
SEARCHED = ("Paper", "Author", "Venue", "Topic", "Reference", "Institution")


def statements() -> dict[str, str]:
    """By name, the command that makes each constraint and index."""
    made = {}
    for label in (*NODES, *BOOKKEEPING):
        made[f"{label.lower()}_id"] = f"CONSTRAINT <name> FOR (n:{label}) REQUIRE n.id IS UNIQUE"
    for label, kind in NODES.items():
        for name in kind.indexed:
            made[f"{label.lower()}_{name}"] = f"INDEX <name> FOR (n:{label}) ON (n.{name})"
    for name, properties, analyzer in (
        ("names", "n.name, n.title, n.aliases", "standard-folding"),
        ("identifiers", "n.other_ids, n.retired_ids, n.orcid", "keyword"),
    ):
        made[name] = (
            f"FULLTEXT INDEX <name> FOR (n:{'|'.join(SEARCHED)}) ON EACH [{properties}] "
            f"OPTIONS {{indexConfig: {{`fulltext.analyzer`: '{analyzer}'}}}}"
        )
    return {
        f"scholargraph_{name}": "CREATE "
        + text.replace("<name>", f"{quoted('scholargraph_' + name)} IF NOT EXISTS")
        for name, text in made.items()
    }

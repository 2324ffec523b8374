import pytest

HOSTILE = """</script><img src=x onerror="window.hacked=1"> 'q' "d" & {{7*7}} `x` ]]> \x1b[31m"""


@pytest.fixture
def hostile():
    return HOSTILE


@pytest.fixture
def hostile_graph(graph, native):
    """Twelve years of a small field, with markup in every id, name, title and venue."""

    def name(number):
        return f"=Ada{number} {HOSTILE}"

    def id(year, number):
        return f"../{year}/{number}?&#<b>\"'"

    papers = [
        {
            "id": id(year, number),
            "title": f"Lattice {HOSTILE} {year}",
            "abstract": HOSTILE,
            "year": year,
            "venue": f"Letters {HOSTILE}",
            "authors": [name(f"{year}x{number % 2}"), name(number % 3)],
            "references": [id(year - back, number) for back in (1, 2, 3)],
        }
        for year in range(2000, 2012)
        for number in range(4)
    ]
    graph.load(native(*papers))
    graph.analyse("metrics", "inspiration", "reliability")
    graph.query(
        "MATCH (a:Author {name: $a}), (b:Author {name: $b}) CREATE (a)-[:MENTORED]->(b)",
        write=True,
        a=graph.top("authors", by="papers")["name"][0],
        b=graph.top("authors", by="papers", ascending=True)["name"][0],
    )
    return graph

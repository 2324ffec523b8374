import pytest

from tests.records import TITLE, pairs, record, resolved

PLACE = {"year": 2001, "volume": "12"}
CITED = record(
    "wos:1",
    "Müller, Ada B.",
    title=TITLE,
    venue="Journal of Tidal Research",
    pages="0345",
    doi="10.1/a",
    **PLACE,
)
VAGUE = {"author": "Muller AB", "venue": "J TIDAL RES"} | PLACE
FULL = VAGUE | {"page": "345"}


def citer(number, *works, **fields):
    return record(f"wos:{number}", cited_works=list(works), **fields)


@pytest.mark.parametrize(
    "work",
    [
        {"doi": "10.1/a"},
        {"id": "wos:1"},
        FULL,
        VAGUE,
        FULL | {"author": "Mueller, A.B."},
        FULL | {"author": "Miller AB"},
        FULL | {"year": 2002},
        FULL | {"volume": None},
        {"author": "Müller, A.", "year": 2001, "title": TITLE.upper()},
    ],
)
def test_a_reference_links(work):
    corpus = resolved(CITED, citer(2, work))
    assert (pairs(corpus, "citations"), len(corpus.references)) == ([("wos:2", "wos:1")], 0)


@pytest.mark.parametrize(
    "work",
    [
        FULL | {"page": "346"},
        FULL | {"doi": "10.1/b"},
        FULL | {"year": 2011},
        VAGUE | {"author": "Muller C"},
        VAGUE | {"venue": "LANTERN STUD"},
        VAGUE | {"volume": None},
        VAGUE | {"title": "An unrelated account of kites"},
    ],
)
def test_a_doubtful_reference_stays_outside(work):
    corpus = resolved(CITED, citer(2, work))
    assert (len(corpus.citations), len(corpus.refers_to)) == (0, 1)


@pytest.mark.parametrize(
    "records",
    [
        [CITED, CITED | {"id": "wos:3", "doi": None, "pages": "9", "title": "Kites"}, citer(2, VAGUE)],
        [CITED, citer(2, VAGUE, VAGUE)],
        [CITED | {"cited_works": [VAGUE]}, citer(2, VAGUE)],
        [CITED, citer(2, VAGUE), citer(3, VAGUE | {"doi": "10.1/b"})],
        [CITED | {"reported_citations": 1}, citer(2, VAGUE), citer(3, VAGUE)],
    ],
    ids=["both loaded", "twice in a list", "in its own list", "another DOI", "more than counted"],
)
def test_a_reference_without_a_page_is_not_linked_if_the_author_had_another_paper_in_the_volume(records):
    assert len(resolved(*records).citations) == 0


def test_an_outside_work_is_one_reference_however_it_is_described():
    corpus = resolved(
        citer(2, FULL | {"doi": "10.1/a", "text": "Muller AB, 2001"}),
        citer(3, FULL | {"author": "Müller, A.", "venue": "J. Tidal Res.", "title": TITLE}),
        citer(4, {"author": "Müller A", "year": 2001, "title": TITLE}),
        record("wos:5", references=["doi:10.1/a"]),
        citer(6, FULL | {"page": "400"}),
    )
    assert [cited for _, cited in pairs(corpus, "refers_to")] == ["doi:10.1/a"] * 4 + [
        "ref:muller-a-2001-12-400"
    ]


def test_two_sources_lists_give_each_work_once():
    corpus = resolved(
        citer(2, VAGUE, doi="10.1/z"),
        record("scopus:2", doi="10.1/z", cited_works=[FULL | {"venue": "J. Tid. Res."}]),
    )
    assert len(corpus.refers_to) == 1


def test_placeholders_and_self_citations_are_no_references():
    nothing = [
        {"author": "[Anonymous]", "text": "[Anonymous], NO TITLE CAPTURED", "venue": "NO TITLE CAPTURED"},
        {"author": "[Anonymous]", "year": 2001, "venue": "THESIS", "text": "[Anonymous], 2001, THESIS"},
        {"text": "[No author name available]"},
    ]
    corpus = resolved(citer(2, *nothing, references=["openalex:W4285719527", "wos:2"]))
    assert (len(corpus.references), len(corpus.refers_to), len(corpus.citations)) == (0, 0, 0)

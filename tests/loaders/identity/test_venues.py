import pytest

from tests.records import record, resolved


def venues(*names, source="wos"):
    corpus = resolved(*(record(f"{source}:{n}", venue=name) for n, name in enumerate(names)))
    return list(corpus.with_ids("papers")["venue"])


def test_abbreviations_and_capitals_join_the_full_name():
    full = "Journal of Tides & Lanterns"
    assert venues("J.Tid.Lant.", "JOURNAL OF TIDES AND LANTERNS", full, "Journ. Tides Lant.") == [full] * 4


@pytest.mark.parametrize(
    "names",
    [
        ["Tide Rev. A", "Tide Rev. B", "Tide Rev."],
        ["Tide Rev. I", "Tide Rev. II"],
        ["J. Phys.", "Journal of Physics", "Journal of Physiology"],
        ["Cell Research", "Cellulose Research"],
        ["Proc. Tides 2001", "Proc. Tides 2002"],
    ],
)
def test_different_or_doubtful_venues_stay_apart(names):
    assert venues(*names) == names


def test_a_sources_own_abbreviation_or_id_joins():
    corpus = resolved(
        record("wos:1", venue="Journal of Tides", venue_aliases=["JoT"], venue_id="s:1"),
        record("wos:2", venue="JOT"),
        record("wos:3", venue="Annals of Ebb", venue_id="s:1"),
        record("wos:4", venue="Journal of Tides"),
    )
    [venue] = corpus.venues.to_dict("records")
    assert (venue["id"], list(venue["aliases"])) == ("Journal of Tides", ["Annals of Ebb", "JOT", "JoT"])


def test_native_venues_are_taken_as_given():
    assert venues("Tide Lett.", "Tide Letters", source="native") == ["Tide Lett.", "Tide Letters"]

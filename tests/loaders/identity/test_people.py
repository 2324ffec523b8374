import pytest

from tests.records import TITLE, pairs, papers_by, people, record, resolved


def by(*bylines):
    return resolved(*papers_by(*bylines))


def test_spellings_become_one_person_under_the_fullest_name():
    corpus = by(["Ávila, José M."], ["J. M. Avila"], ["AVILA J"], ["AVILA J"])
    [person] = corpus.authors.to_dict("records")
    assert (person["id"], person["name"]) == ("name:jose-m-avila", "José M. Ávila")
    assert list(person["aliases"]) == ["AVILA J", "J. M. Avila", "Ávila, José M."]
    assert list(person["other_ids"]) == ["name:j-avila", "name:j-m-avila"]


@pytest.mark.parametrize("other", ["Marsh, Joan", "Marsh, Johnny", "Marshall, John"])
def test_different_full_names_stay_apart_even_among_the_same_coauthors(other):
    assert people(by(["Marsh, John", "Okoro, Ada"], [other, "Okoro, Ada"]), "Marsh") == [[0], [1]]


def test_a_short_name_follows_its_coauthors_and_otherwise_joins_no_one():
    corpus = by(
        ["Marsh, John", "Okoro, Ada"],
        ["Marsh, Joan", "Lind, Per"],
        ["Marsh, J.", "Okoro, A."],
        ["Marsh, J.", "Lind, P."],
        ["Marsh, J."],
    )
    assert people(corpus, "Marsh") == [[0, 2], [1, 3], [4]]


def test_a_venue_or_an_institution_is_evidence_too():
    at = {"institutions": [{"name": "Harbour Institute"}]}
    corpus = resolved(
        record("wos:0", "Marsh, John", venue="Lantern Studies"),
        record("wos:1", {"name": "Marsh, Joan"} | at, venue="Tide Letters"),
        record("wos:2", "Marsh, J.", venue="Lantern Studies"),
        record("wos:3", {"name": "Marsh, J."} | at),
    )
    assert people(corpus, "Marsh") == [[0, 2], [1, 3]]
    assert pairs(corpus, "affiliations") == [("name:joan-marsh", "Harbour Institute")]


def test_a_short_name_does_not_bridge_two_middle_initials():
    assert people(by(["John Marsh"], ["J. A. Marsh"], ["J. B. Marsh"]), "Marsh") == [[0], [1], [2]]


def test_a_pet_name_does_not_scatter_the_initials():
    corpus = by(["Christopher Marsh"], ["Christopher Marsh"], ["Chris Marsh"], ["C. Marsh"], ["C. Marsh"])
    assert people(corpus, "Marsh") == [[0, 1, 3, 4], [2]]


def test_a_common_family_name_with_one_initial_needs_a_shared_coauthor():
    relatives = [[f"Qiu, {letter}."] for letter in "ABCDEFGHJK"]
    corpus = by(["Qiu, Y.", "Okoro, A."], ["Qiu, Y.", "Okoro, A."], ["Qiu, Y.", "Lind, P."], *relatives)
    assert people(corpus, "Qiu, Y") == [[0, 1], [2]]


def test_two_on_one_byline_are_two_people():
    corpus = by(["Qiu, Y.", "Okoro, Ada", "Qiu, Y."], ["Lind, Per", "Lind, P."])
    assert people(corpus, "Qiu") == [[0], [0]]
    assert people(corpus, "Lind") == [[1], [1]]


def test_ids_win_over_names():
    corpus = by(
        [{"name": "Marsh, John", "id": "wos:a"}],
        [{"name": "Marsh, John", "id": "wos:b"}],
        [{"name": "Marsh-Okoro, Jack", "id": "wos:a"}],
    )
    assert people(corpus, "Marsh") == [[0, 2], [1]]
    assert list(corpus.authors["id"]) == ["wos:a", "wos:b"]


def test_an_orcid_joins_two_profiles_and_two_orcids_part_one_name():
    first, second = "0000-0001-0000-0001", "0000-0001-0000-0002"
    corpus = by(
        [{"name": "Marsh, John", "id": "wos:a", "orcid": first}],
        [{"name": "Marsh, J.", "id": "wos:b", "orcid": first}],
        [{"name": "Marsh, John", "orcid": second}],
    )
    assert people(corpus, "Marsh") == [[0, 1], [2]]
    assert list(corpus.authors["orcid"]) == [second, first]


def test_an_author_without_an_id_is_kept_and_joins_the_one_who_has():
    known, null = {"name": "Ada Okoro", "id": "openalex:A1"}, "openalex:A9999999999"
    corpus = by(
        [known], ["Ada Okoro", {"name": "Per Lind", "id": null}], [{"name": "Joan Marsh", "id": null}]
    )
    assert list(corpus.authors["id"]) == ["name:joan-marsh", "name:per-lind", "openalex:A1"]


def test_one_id_on_two_names_of_a_byline_stays_with_its_usual_name():
    ada, per = ({"name": name, "id": "openalex:A1"} for name in ("Ada Okoro", "Per Lind"))
    assert pairs(by([ada], [per, ada]), "authorships") == [
        ("wos:0", "openalex:A1"),
        ("wos:1", "name:per-lind"),
        ("wos:1", "openalex:A1"),
    ]


def test_two_sources_pool_what_they_know_of_a_byline():
    corpus = resolved(
        record("scopus:0", {"name": "Okoro A.", "id": "scopus:7"}, "Lind P.", doi="10.1/a", title=TITLE),
        record(
            "openalex:9", {"name": "Ada Okoro", "id": "openalex:A1"}, "Per Lindh", "Joan Marsh", doi="10.1/a"
        ),
        record("openalex:1", {"name": "A. Okoro-Lind", "id": "openalex:A1"}),
    )
    assert people(corpus, "Okoro") == [[0, 1]]
    ada = corpus.authors.set_index("id").loc["scopus:7"]
    assert (ada["name"], list(ada["other_ids"])) == ("Ada Okoro", ["openalex:A1"])
    assert sorted(corpus.authors["name"]) == ["Ada Okoro", "Joan Marsh", "Per Lindh"]


def test_a_merged_profile_in_one_source_does_not_join_two_of_another():
    records = [
        record(f"{source}:{n}", {"name": "Qiu, Yan", "id": id_}, doi=f"10.1/{n}")
        for n in (0, 1)
        for source, id_ in (("scopus", f"scopus:{n}"), ("openalex", "openalex:A1"))
    ]
    assert people(resolved(*records), "Qiu") == [[0], [1]]


def test_placeholders_are_no_one():
    corpus = by(["[Anonymous]"], ["[No author name available]"], ["Okoro, Ada", "et al."])
    assert list(corpus.authors["name"]) == ["Ada Okoro"]
    assert len(corpus.papers) == 3


def test_native_names_are_taken_as_given_but_other_sources_join_them():
    given = papers_by(["Ada Okoro"], ["A. Okoro"], ["Per Lind"], source="native")
    assert list(resolved(*given).authors["id"]) == ["A. Okoro", "Ada Okoro", "Per Lind"]
    mixed = resolved(*given, record("wos:3", "Lind, P."))
    assert list(mixed.authors["id"]) == ["A. Okoro", "Ada Okoro", "Per Lind"]
    assert people(mixed, "Lind") == [[2, 3]]

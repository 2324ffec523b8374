import pytest

from scholargraph.loaders.identity.names import Name, compatible, display, parse, parse_together


@pytest.mark.parametrize(
    "spellings",
    [
        ["Marsh, John A.", "John A. Marsh", "MARSH, JOHN A", "John A Marsh (Ed.)"],
        ["Marsh JA", "J.A.Marsh", "Marsh, J. A.", "MARSH JA", "Marsh J.A.", "Marsh, JA"],
        ["van der Veld, P.", "P. van der Veld", "Veld, P. van der", "VANDERVELD P", "P. Van Der Veld"],
        ["Łukasz Jørgensen-Ávila", "Jorgensen Avila, Lukasz"],
        ["Yu.A. Orlov", "Orlov, Y. A."],
        ["Marsh Jr., John", "John Marsh Jr", "Marsh, John, Jr."],
    ],
)
def test_spellings_of_one_name_parse_alike(spellings):
    assert len(set(map(parse, spellings))) == 1


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("John A. Marsh", "J. Marsh", True),
        ("John Andrew Marsh", "John Marsh", True),
        ("Xiao-Ming Qiu", "Qiu, Xiaoming", True),
        ("Xiao-Ming Qiu", "Qiu XM", True),
        ("Zhiwei Qiu", "Qiu, Z.W.", True),
        ("Xiao-Ming Qiu", "Xiao Qiu", False),
        ("Jan Marsh", "Janet Marsh", False),
        ("John A. Marsh", "John B. Marsh", False),
        ("J. Li", "J. Lin", False),
        ("John Marsh Jr.", "John Marsh Sr.", False),
        ("王, 伟", "王, 伟明", False),
    ],
)
def test_compatibility(one, other, expected):
    assert compatible(parse(one), parse(other)) == compatible(parse(other), parse(one)) == expected


def test_display_keeps_accents_particles_scripts_and_groups():
    printed = [
        "Ávila, José",
        "van der Veld, P.",
        "Иванова, Мария",
        "王伟",
        "The CMX Collaboration",
        "Qiu, X.-M.",
    ]
    shown = ["José Ávila", "P. van der Veld", "Мария Иванова", "王伟", "The CMX Collaboration", "X.-M. Qiu"]
    assert list(map(display, printed)) == shown


def test_a_double_family_name_is_learnt_from_a_spelling_with_a_comma():
    assert set(parse_together(["Ana Prado Leal", "Prado Leal, Ana"])) == {Name("pradoleal", ("ana",))}

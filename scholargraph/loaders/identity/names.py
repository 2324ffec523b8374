"""Parse people's names into a form that can be compared."""

import re
import unicodedata
from typing import NamedTuple

# Letters that Unicode does not take apart into a base and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "ħ": "h"}
    | dict.fromkeys("'’ʼ‘`´ʹ\u00ad\u200b")
)
# Accents on Latin, Greek and Cyrillic letters. The marks of other scripts are letters, and stay.
_ACCENTS = re.compile("[\u0300-\u036f]")
_BETWEEN_WORDS = re.compile(r"[\s!-/:-@\[-`{-~\u00a1-\u00bf\u2010-\u205e\u2212\u3001-\u3003\u30fb]+")
_BETWEEN_GIVEN_NAMES = re.compile(r"[\s.,\-\u2010-\u2015]+")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SUFFIX = re.compile(r"[ ,]+(Jr|JR|jr|Sr|II|III|IV|2nd|3rd|\d{4})\.?(?=,|$)")
_INITIALS = re.compile(r"(?:\w\.?-?){1,4}")
_PARTICLES = frozenset(
    "van von der den de del della delle degli di da das do dos du la le el al ter ten te t zu bin ibn st".split()
)
_NOBODY = frozenset(
    {"", "anonymous", "anon", "no author name available", "no authors listed", "unknown", "unknown author"}
    | {"et al", "others", "n a", "null", "none", "deleted author", "author unknown"}
)


class Name(NamedTuple):
    """A name in lower case and without accents. An initial is a given name of one letter."""

    family: str
    given: tuple[str, ...]
    suffix: str = ""


def fold(text: str) -> str:
    """Text without case, accents or punctuation. Other scripts are kept.

    >>> fold("Erdős–Rényi, O'Brien")
    'erdos renyi obrien'
    """
    text = text.casefold().translate(_PLAIN)
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).lower().translate(_PLAIN)
    return _BETWEEN_WORDS.sub(" ", text).strip()


def is_placeholder(printed: str) -> bool:
    """Whether a source prints this where it knows no author."""
    return fold(printed) in _NOBODY


def parse(printed: str) -> Name:
    """Read "Smith, John A.", "John A. Smith", "J.A.Smith" or "Smith JA".

    >>> parse("van der Waals, J.D.") == parse("J. D. Van der Waals") == Name("vanderwaals", ("j", "d"))
    True
    """
    family, given, suffix = _split(printed)
    return Name(fold(family).replace(" ", ""), tuple(fold(" ".join(given)).split()), fold(suffix))


def display(printed: str) -> str:
    """The name in reading order.

    >>> display("SMITH, JA"), display("Li, Xiao-Ming"), display("E.Witten")
    ('J. A. Smith', 'Xiao-Ming Li', 'E. Witten')
    """
    family, given, suffix = _split(printed)
    if not given:
        return printed
    words = [f"{word}." if len(word) == 1 and word.isupper() else word for word in given]
    text = " ".join([*words, family])
    for before, after in re.findall(r"(\w+)(?=\.?[-\u2010](\w+))", printed):
        text = re.sub(rf"\b({before}\.?) ({after})\b", r"\1-\2", text, count=1)
    return f"{text.title() if text.isupper() else text} {suffix}".strip()


def _split(printed: str) -> tuple[str, list[str], str]:
    """The family name, the given names and the suffix, as printed."""
    text, suffix = _ASIDE.sub(" ", printed).strip() or printed, ""
    found = _SUFFIX.search(text)
    if found and (found[1][0] != "I" and found[1] != "JR" or len(re.findall(r"[^\s.,]+", text)) > 2):
        text, suffix = text[: found.start()] + text[found.end() :], found[1]
    family, _, rest = text.partition(",")
    if not rest.strip(" ,."):
        family, rest = _split_without_comma(family)
    given = [word for word in _BETWEEN_GIVEN_NAMES.split(rest) if word]
    while len(given) > 1 and given[-1] in _PARTICLES:
        family = f"{given.pop()} {family}"
    shouting = text.isupper()
    return family.strip(), [part for word in given for part in _spell_out(word, shouting)], suffix


def _split_without_comma(text: str) -> tuple[str, str]:
    words = text.split()
    initials_from = len(words)
    while initials_from > 1 and _is_initials(words[initials_from - 1], text.isupper()):
        initials_from -= 1
    if initials_from < len(words) and "." not in words[0][:3]:
        return " ".join(words[:initials_from]), " ".join(words[initials_from:])
    words = re.sub(r"\.(?=\w)", ". ", text).split()
    start = max(len(words) - 1, 0)
    while start > 1 and words[start - 1].lower().lstrip("'’") in _PARTICLES and words[start - 1] != "T":
        start -= 1
    return " ".join(words[start:]), " ".join(words[:start])


def _is_initials(word: str, shouting: bool) -> bool:
    return (
        word.isupper() and bool(_INITIALS.fullmatch(word)) and ("." in word or _are_letters(word, shouting))
    )


def _are_letters(word: str, shouting: bool) -> bool:
    """Whether capitals are initials run together ("JA"), and not a name ("JOHN")."""
    return len(word) <= (2 if shouting else 3) or (len(word) <= 4 and not set(word) & set("AEIOUY"))


def _spell_out(word: str, shouting: bool) -> list[str]:
    return list(word) if word.isupper() and _are_letters(word, shouting) else [word]

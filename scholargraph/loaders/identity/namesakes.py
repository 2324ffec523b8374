"""Sort the authorships of one family name and first initial into people.

The fullest names come first and found people. A shorter name goes to one of those that it fits if that one
is far likelier than the others together, among them a namesake whom the corpus never names in full.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import prod

from scholargraph.loaders.identity.names import Name, compatible, says_more

SURE = 0.9  # the share of the odds that a person needs
SAME_INITIAL = 0.07  # the chance that two people have one initial
SAME_FIRST_NAME = 0.002
UNCONFIRMED = 0.2  # the weight, in papers, of a person who has never shown a name's middle initial
CROWDED = 1  # with this many namesakes expected, equal initials alone do not make one person
TELLING = 10  # in a crowd, how rare shared traits must be, for each namesake and authorship in it
TEAM = 5  # this many shared traits are enough, however common: a collaboration signs every paper
_ROUNDS = 3
_MOST_HOLDERS = 50  # a trait that more namesakes have tells nothing, and costs much


@dataclass
class Evidence:
    """A seat's traits are its co-authors, institutions and venue. Rarity is one over a trait's frequency."""

    traits: Callable[[int], list[int]]
    rarity: Callable[[int], float]


@dataclass(eq=False)
class Person:
    """Seats known to be one person's. `schemes` says whose ids the person has: two of one are two people."""

    names: set[Name]
    seats: list[int]
    papers: set[int]
    schemes: frozenset[str] = frozenset()
    _traits: Counter[int] = field(default_factory=Counter)
    _counted: int = 0

    def admits(self, other: "Person") -> bool:
        return self.schemes.isdisjoint(other.schemes) and self.papers.isdisjoint(other.papers)

    def absorb(self, other: "Person") -> None:
        self.names |= other.names
        self.seats += other.seats
        self.papers |= other.papers
        self.schemes |= other.schemes

    def traits(self, evidence: Evidence) -> Counter[int]:
        for seat in self.seats[self._counted :]:
            self._traits.update(evidence.traits(seat))
        self._counted = len(self.seats)
        return self._traits


def sort_out(pieces: dict[Name, list[Person]], relatives: int, evidence: Evidence) -> list[Person]:
    """Join pieces, given by their name, into people. `relatives` others have the family name."""
    people: list[Person] = []
    by_first_name: dict[str, list[Person]] = defaultdict(list)
    short = [name for name in pieces if not name.first_names]
    for name in sorted(pieces, key=_fullness, reverse=True):
        near = (person for first in name.first_names for person in by_first_name[first])
        fitting = [
            person
            for person in (dict.fromkeys(near) if name.first_names else people)
            if all(compatible(name, other) for other in person.names)
        ]
        unseen = relatives * (SAME_FIRST_NAME if name.first_names else SAME_INITIAL ** len(name.given))
        crowded = bool(name.given) and not name.first_names and unseen >= CROWDED
        if not name.first_names and not crowded:
            fitting = _without_pet_names(fitting)
        # "J. A." and "J. B." both fit "John", and cannot both be him. Nor can two with ids of one source.
        rivals = len(fitting) == 1 and any(
            not compatible(name, other) and all(compatible(other, own) for own in fitting[0].names)
            for other in short
        )
        known = [piece for piece in pieces[name] if piece.schemes]
        unseen += rivals or len({piece.schemes for piece in known}) < len(known)
        founded: list[Person] = []
        for schemes in sorted({piece.schemes for piece in known}, key=sorted):
            alike = [piece for piece in known if piece.schemes == schemes]
            founded += _place(name, alike, fitting + founded, unseen, evidence)
        unknown = [piece for piece in pieces[name] if not piece.schemes]
        left = _place(name, unknown, fitting + founded, unseen, evidence)
        founded += _by_traits(left, unseen, evidence) if crowded else _by_name(left)
        people += founded
        for first in name.first_names:
            by_first_name[first] += founded
    return people


def _without_pet_names(people: list[Person]) -> list[Person]:
    """Chris and Christopher stay two people, but "C." is not torn between them: it goes to the larger."""
    first = {person: max(person.names, key=_fullness).first_names[:1] for person in people}
    kept: list[Person] = []
    for person in sorted(people, key=lambda person: -len(person.seats)):
        pairs = (sorted(first[person] + first[other], key=len) for other in kept[:_MOST_HOLDERS])
        if not any(
            len(pair) == 2 and 2 < len(pair[0]) < len(pair[1]) and pair[1].startswith(pair[0])
            for pair in pairs
        ):
            kept.append(person)
    return kept


def _fullness(name: Name) -> tuple[int, Name]:
    return name.fullness, name


def _place(
    name: Name, pieces: list[Person], people: list[Person], unseen: float, evidence: Evidence
) -> list[Person]:
    """Add to the people the pieces that are surely theirs, and return the others."""
    people = [person for person in people if pieces and person.schemes.isdisjoint(pieces[0].schemes)]
    for _ in range(_ROUNDS if people else 0):
        prior = {
            person: UNCONFIRMED if all(says_more(name, own) for own in person.names) else len(person.seats)
            for person in people
        }
        likeliest, total = max(people, key=prior.__getitem__), sum(prior.values()) + unseen
        if len(people) == 1 and prior[likeliest] >= SURE * total and not _share_a_byline(pieces):
            return [piece for piece in pieces if not _adds(likeliest, piece)]
        holders = _holders(people, evidence)
        chosen = []
        for piece in pieces:
            lifts = {likeliest: 1.0} | _lifts(piece, holders, evidence)
            others = total - sum(prior[person] for person in lifts)
            odds = {person: prior[person] * lift for person, lift in lifts.items() if person.admits(piece)}
            best = max(odds, key=odds.__getitem__, default=None)
            if best and odds[best] >= SURE * (sum(odds.values()) + others):
                chosen.append((odds[best], best, piece))
        chosen.sort(key=lambda choice: -choice[0])
        placed = {piece for _, person, piece in chosen if _adds(person, piece)}
        pieces = [piece for piece in pieces if piece not in placed]
        if not placed or not pieces:
            break
    return pieces


def _share_a_byline(pieces: list[Person]) -> bool:
    return len({paper for piece in pieces for paper in piece.papers}) < len(pieces)


def _adds(person: Person, piece: Person) -> bool:
    if admitted := person.admits(piece):
        person.absorb(piece)
    return admitted


def _holders(people: Iterable[Person], evidence: Evidence) -> dict[int, list[Person]]:
    holders = defaultdict(list)
    for person in people:
        for trait in person.traits(evidence):
            holders[trait].append(person)
    return holders


def _lifts(piece: Person, holders: dict[int, list[Person]], evidence: Evidence) -> dict[Person, float]:
    """How much more often than others each person shows the piece's traits."""
    lifts: dict[Person, float] = {}
    for trait in piece.traits(evidence):
        if len(holding := holders.get(trait, ())) <= _MOST_HOLDERS:
            for person in holding:
                lift = max(1.0, person.traits(evidence)[trait] / len(person.seats) * evidence.rarity(trait))
                lifts[person] = min(lifts.get(person, 1) * lift, 1e100)
    return lifts


def _by_name(pieces: list[Person]) -> list[Person]:
    """One person, unless the name stands twice on a byline."""
    if _share_a_byline(pieces):
        people: list[Person] = []
        for piece in pieces:
            if not any(_adds(person, piece) for person in people):
                people.append(piece)
        return people
    for piece in pieces[1:]:
        pieces[0].absorb(piece)
    return pieces[:1]


def _by_traits(pieces: list[Person], namesakes: float, evidence: Evidence) -> list[Person]:
    """As many people as there are circles of co-authors."""
    owner = {piece: piece for piece in pieces}

    def root(piece: Person) -> Person:
        while owner[piece] is not piece:
            owner[piece] = piece = owner[owner[piece]]
        return piece

    needed = TELLING * namesakes * len(pieces)
    seen: dict[int, list[Person]] = defaultdict(list)
    for piece in pieces:
        shared: dict[Person, list[float]] = defaultdict(list)
        traits = evidence.traits(piece.seats[0])
        for trait in traits:
            for earlier in seen[trait][-max(2, _MOST_HOLDERS // len(traits)) :]:
                shared[earlier].append(evidence.rarity(trait))
            seen[trait].append(piece)
        for earlier, rarities in shared.items():
            one, other = sorted((root(earlier), root(piece)), key=lambda person: -len(person.seats))
            if one is not other and (prod(rarities) >= needed or len(rarities) >= TEAM) and _adds(one, other):
                owner[other] = one
    return [piece for piece in pieces if owner[piece] is piece]

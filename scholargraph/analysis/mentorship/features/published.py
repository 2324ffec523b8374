"""The 42 first-stage features that S2AMP defines."""

from collections.abc import Callable, Iterator
from typing import Any

from numpy.typing import NDArray

from scholargraph.analysis.mentorship.features.feature import ROLES, Feature
from scholargraph.analysis.mentorship.features.pairs import Pairs, ratio

_PERIODS = {"joint": "their years together", "dense": "their closest years"}


def _of_period(name: str) -> Iterator[Feature]:
    period = _PERIODS[name]

    def at(p: Pairs) -> Any:
        return getattr(p, name)

    yield Feature(f"{name}_papers", f"{{:.0f}} joint papers in {period}", lambda p: at(p).joint)
    yield Feature(
        f"{name}_output_ratio",
        f"by the end of {period} the mentee had {{:.0%}} as many papers as the mentor",
        lambda p: at(p).mentee.by_end.papers / at(p).mentor.by_end.papers,
    )

    def of_role(role: str) -> Iterator[Feature]:
        def own(p: Pairs) -> Any:
            return getattr(at(p), role)

        yield Feature(
            f"{name}_{role}_papers_by_end",
            f"the {role} had {{:.0f}} papers by the end of {period}",
            lambda p: own(p).by_end.papers,
        )
        yield Feature(
            f"{name}_{role}_papers",
            f"the {role} wrote {{:.0f}} papers in {period}",
            lambda p: own(p).during.papers,
        )
        yield Feature(
            f"{name}_{role}_paper_share",
            f"{{:.0%}} of the {role}'s papers in {period} are joint",
            lambda p: at(p).joint / own(p).during.papers,
        )
        yield Feature(
            f"{name}_{role}_years_by_end",
            f"the {role} had been publishing for {{:.0f}} years by the end of {period}",
            lambda p: at(p).last - getattr(p, role).first_year + 1,
        )
        yield Feature(
            f"{name}_{role}_year_share",
            f"{period} are {{:.0%}} of the {role}'s career until then",
            lambda p: at(p).length / (at(p).last - getattr(p, role).first_year + 1),
        )

    for role in ROLES:
        yield from of_role(role)


_WHEN = {"before": "before", "during": "during", "by_end": "by the end of"}


def _coauthors(when: str) -> Iterator[Feature]:
    def count(role: str) -> Callable[[Pairs], NDArray]:
        return lambda p: getattr(getattr(p.joint, role), when).coauthors

    period = f"{_WHEN[when]} {_PERIODS['joint']}"
    for role in ROLES:
        yield Feature(f"{role}_coauthors_{when}", f"the {role} had {{:.0f}} co-authors {period}", count(role))
    yield Feature(
        f"coauthor_ratio_{when}",
        f"the mentee had {{:.0%}} as many co-authors as the mentor {period}",
        lambda p: ratio(count("mentee")(p), count("mentor")(p)),
    )


def _position(role: str, summary: str) -> Feature:
    return Feature(
        f"{role}_position_{summary}",
        f"the {role}'s {summary} position in their joint bylines is {{:.2g}}",
        lambda p: getattr(p, summary)(getattr(p, role).position),
        positional=True,
    )


def _papers_before(role: str) -> Feature:
    return Feature(
        f"{role}_papers_before",
        f"the {role} had {{:.0f}} papers before their first joint one",
        lambda p: getattr(p.joint, role).before.papers,
        +1 if role == "mentor" else -1,
    )


PUBLISHED = (
    *_of_period("joint"),
    *_of_period("dense"),
    Feature("joint_years", "they wrote together over {:.0f} years", lambda p: p.joint.length),
    *map(_papers_before, ROLES),
    *(feature for when in _WHEN for feature in _coauthors(when)),
    *(_position(role, summary) for role in ROLES for summary in ("least", "greatest", "mean")),
)

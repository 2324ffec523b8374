"""S2AMP's candidates and features, the slow and obvious way."""

from collections import defaultdict
from itertools import permutations


def plain_candidates(papers, max_byline):
    """From (year, authors) to {(mentor, mentee): (joint papers, first year, last year)}."""
    years, joint = defaultdict(list), defaultdict(list)
    for year, authors in papers:
        for author in authors:
            years[author].append(year)
        if not max_byline or len(authors) <= max_byline:
            for pair in permutations(authors, 2):
                joint[pair].append(year)
    return {
        (mentor, mentee): (len(shared), min(shared), max(shared))
        for (mentor, mentee), shared in joint.items()
        if len(shared) >= 2
        and min(years[mentor]) < min(years[mentee])
        and sum(y < min(shared) for y in years[mentor]) > sum(y < min(shared) for y in years[mentee])
    }


def plain_features(by_author, by_paper, mentor, mentee):
    """The 42 published features. Both tables have paper, author, year and position, and differ in index."""
    own = {"mentor": by_author.loc[[mentor]], "mentee": by_author.loc[[mentee]]}
    joint = own["mentor"].merge(own["mentee"], on=["paper", "year"], suffixes=("_mentor", "_mentee"))
    years = sorted(joint["year"])
    spans = [(a, b) for a in years for b in years if sum(a <= y <= b for y in years) * 5 > len(years) * 3]
    periods = {"joint": (years[0], years[-1]), "dense": min(spans, key=lambda s: (s[1] - s[0], s[0]))}

    found = {"joint_years": years[-1] - years[0] + 1}
    for name, (first, last) in periods.items():
        shared = found[f"{name}_papers"] = joint["year"].between(first, last).sum()
        for role, papers in own.items():
            during, career = papers["year"].between(first, last).sum(), last - papers["year"].min() + 1
            found[f"{name}_{role}_papers_by_end"] = (papers["year"] <= last).sum()
            found[f"{name}_{role}_papers"] = during
            found[f"{name}_{role}_paper_share"] = shared / during
            found[f"{name}_{role}_years_by_end"] = career
            found[f"{name}_{role}_year_share"] = (last - first + 1) / career
        by_end = {role: found[f"{name}_{role}_papers_by_end"] for role in own}
        found[f"{name}_output_ratio"] = by_end["mentee"] / by_end["mentor"]

    first, last = periods["joint"]
    for role, papers in own.items():
        found[f"{role}_papers_before"] = (papers["year"] < first).sum()
        for name, summary in (("least", "min"), ("greatest", "max"), ("mean", "mean")):
            found[f"{role}_position_{name}"] = joint[f"position_{role}"].agg(summary)
    for when, span in (("before", (0, first - 1)), ("during", (first, last)), ("by_end", (0, last))):
        for role, papers in own.items():
            met = by_paper.loc[papers["paper"][papers["year"].between(*span)], "author"]
            found[f"{role}_coauthors_{when}"] = max(met.nunique() - 1, 0)
        top, bottom = found[f"mentee_coauthors_{when}"], found[f"mentor_coauthors_{when}"]
        found[f"coauthor_ratio_{when}"] = top / bottom if bottom else 0
    return found

"""`analyse reliability`: test every numeric property of authors, users' own too."""

from scholargraph.analysis.reliability.assessment import assess
from scholargraph.api.job import Job
from scholargraph.findings import Findings


def run(job: Job) -> Findings:
    return assess(job.corpus(), job.scores("Author"), job.options)

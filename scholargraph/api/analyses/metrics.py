"""`analyse metrics`: the classic measures of authors, papers, venues and references."""

from scholargraph.analysis.metrics.scoring import measure
from scholargraph.api.job import Job
from scholargraph.findings import Findings


def run(job: Job) -> Findings:
    return measure(job.corpus(), job.options)

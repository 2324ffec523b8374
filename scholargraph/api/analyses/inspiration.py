"""`analyse inspiration`: the score of authors, papers, venues and topics, and its variants."""

from scholargraph.analysis.inspiration.scoring import score
from scholargraph.api.job import Job
from scholargraph.findings import Findings


def run(job: Job) -> Findings:
    return score(job.corpus(), job.options)

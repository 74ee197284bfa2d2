"""Audit, on simulated data"""

import tempfile
from datetime import date
from pathlib import Path

import httpx2
import numpy as np
from sklearn.metrics import roc_auc_score

from app.audit import discrimination
from app.audit.cohort import gather_cohort
from app.audit.findings import sample_of
from app.entry.cases import Site
from app.worklist.page_jobs import Upload, read_upload
from benchmarks.inputs import rng
from benchmarks.load import timed
from benchmarks.worklists import command
from tests.audit.simulated import simulated_csv
from tests.serving import serving


def scikit_learn_loop(sample):
    return [
        roc_auc_score(sample.cancer, sample.probability, sample_weight=weights[sample.participant])
        for batch in discrimination.draws(sample, discrimination.RESAMPLES)
        for weights in batch
    ]


def run():
    files = {count: simulated_csv(count, seed=rng.random()).encode() for count in (200, 5000, 50_000)}
    with tempfile.TemporaryDirectory() as folder, serving() as (address, _):
        for count, content in files.items():
            (source := Path(folder, "simulated.csv")).write_bytes(content)
            seconds, _ = command("validate", source)
            served, response = timed(
                httpx2.post, address + "audit/report", files={"file": ("a.csv", content)}, timeout=200
            )
            response.raise_for_status()
            yield f"{count:,} nodules, 2,000 resamples, whole report", f"command {seconds:.1f} s, server {served:.1f} s"
    site = Site(date.today())
    sample = sample_of(gather_cohort(read_upload(Upload([("a.csv", files[5000])]), site), site).records, "ukls")
    (ours, our_aucs), (theirs, their_aucs) = (
        timed(discrimination.resampled_aucs, sample),
        timed(scikit_learn_loop, sample),
    )
    assert np.allclose(our_aucs, their_aucs)
    yield "One bootstrap of 5,000 nodules", f"{ours:.2f} s, {theirs / ours:.0f}× as fast as a loop over roc_auc_score"

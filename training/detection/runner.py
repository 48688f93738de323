"""Runs the jobs that have no stored result, in worker processes."""

import json
import logging
import multiprocessing
import os
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import asdict
from pathlib import Path

import click
from joblib import cpu_count
from tqdm import tqdm

from training.detection.methods import METHODS
from training.detection.plan import Job
from training.detection.task import Rows


def run_missing(jobs: Sequence[Job], data: Path, out: Path, workers: int) -> None:
    missing = [job for job in dict.fromkeys(jobs) if not job.path(out).exists()]
    if not missing:
        return
    threads = str(max(1, cpu_count() // workers))
    # Workers read these as they start.
    os.environ.update(OMP_NUM_THREADS=threads, LOKY_MAX_CPU_COUNT=threads, TQDM_DISABLE="1")
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        futures = {pool.submit(run_job, job, data, out): job for job in missing}
        for future in tqdm(as_completed(futures), "Runs", len(futures), mininterval=10):
            if error := future.exception():
                logging.error("%s failed.", futures[future], exc_info=error)
    if failed := sum(not job.path(out).exists() for job in missing):
        raise click.ClickException(f"{failed} runs failed. Run this again to retry them.")


def run_job(job: Job, data: Path, out: Path) -> None:
    start = time.perf_counter()
    variants = METHODS[job.method].run(Rows(job.task, data, job.split), out)
    seconds = {"seconds": time.perf_counter() - start}
    rounded = {
        variant: {name: round(float(value), 4) for name, value in (scores | seconds).items()}
        for variant, scores in variants.items()
    }
    unfinished = job.path(out).with_suffix(".unfinished")
    unfinished.parent.mkdir(parents=True, exist_ok=True)
    unfinished.write_text(json.dumps({**asdict(job), "variants": rounded}), encoding="utf-8")
    unfinished.rename(job.path(out))

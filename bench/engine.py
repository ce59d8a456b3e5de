"""Partita's side of the benchmark: natively, in Chromium, and as the command."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import Any

from inputs import DEFAULT_PLATFORM, Trace, table
from report import call


@dataclass(frozen=True)
class Case:
    """As src/lib.rs reads it."""

    workflow: str
    platform: str
    works: tuple[str, ...]
    seconds: float = 0.2


def on_trace(trace: Trace, *works: str, seconds: float = 0.2) -> Case:
    return Case(trace.path.read_text(), json.dumps(trace.platform), works, seconds)


def on_shape(shape: str, tasks: int, *works: str, seconds: float = 0.2, platform: object = DEFAULT_PLATFORM) -> Case:
    return Case(table(shape, tasks), json.dumps(platform), works, seconds)


@cache
def native(case: Case) -> Any:
    """By work: its seconds, peak and value."""
    return json.loads(subprocess.check_output("target/release/stopwatch", input=json.dumps(vars(case)), text=True))


def quickest(cases: list[Case], rounds: int = 5) -> list[Any]:
    """The same for each case, from the quickest round for each work. Other users of the cache come and go by seconds."""
    timed = zip(*([native.__wrapped__(case) for case in cases] for _ in range(rounds)), strict=True)
    return [{work: min((run[work] for run in runs), key=itemgetter("seconds")) for work in runs[0]} for runs in timed]


def chromium(cases: list[object]) -> Any:
    """The same for each case, with the size that the worker's `memory` grew to."""
    asked = json.dumps(cases, default=vars)
    return json.loads(subprocess.check_output(["node", "bench/browser/chromium.js"], input=asked, text=True))


def heft_run(trace: Trace) -> Any:
    with tempfile.NamedTemporaryFile("w", suffix=".json") as platform:
        json.dump(trace.platform, platform)
        platform.flush()
        return call("run", trace.path, "--platform", platform.name, "--scheduler", "heft", "--json")

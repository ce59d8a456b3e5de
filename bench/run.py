"""Times the engine against its peers and its targets. Run it by `make bench`."""

import argparse
import json
import math
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import from_python
import inputs
import peers
from engine import chromium, heft_run, native, on_shape, on_trace, quickest
from inputs import SHAPES, cluster, traces
from report import markdown, write

SMALL, LARGE = 10_000, 100_000
GROWING = ("import", "merge", "multilevel", "heft", "simulation")
Table = Iterator[list[str]]


def span(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 0.9995 else (1e3, "ms") if seconds >= 0.0009995 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def size(peak: float) -> str:
    return f"{peak / 1e6:,.0f} MB" if peak >= 1e7 else f"{peak / 1e6:.1f} MB"


def times(ratio: float) -> str:
    return f"{ratio:,.0f} ×" if ratio >= 100 else f"{ratio:.3g} ×"


def verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"


def agree(ours: float, theirs: float, share: float, what: str) -> None:
    """A race between two answers to different questions says nothing."""
    if not math.isclose(ours, theirs, rel_tol=share):
        sys.exit(f"{what}: Partita gives {ours}, and its peer {theirs}")


def heft() -> Table:
    """HEFT against SAGA's. Target: 100 times as fast."""
    yield ["Workflow", "Partita", "Peak", "SAGA", "Faster by", "Makespan over SAGA's", "Target"]
    for trace in (trace for trace in traces() if not trace.is_shared):
        ours, (seconds, makespan) = native(on_trace(trace, "heft"))["heft"], peers.saga_heft(trace)
        ratio = seconds / ours["seconds"]
        figures = span(ours["seconds"]), size(ours["peak"]), span(seconds), times(ratio)
        yield [trace.name, *figures, f"{ours['value'] / makespan:.3f}", verdict(ratio >= 100)]


def python() -> Table:
    """The Python package. Targets: HEFT 500 times as fast as SAGA's, and 50,000 steps a second."""
    yield ["Work", "Measured", "Target"]
    trace = next(trace for trace in traces() if not trace.is_shared and len(trace.work) == 1000)
    (ours, makespan), (theirs, expected) = from_python.heft(trace), peers.saga_heft(trace)
    agree(makespan, expected, 0.01, f"HEFT on {trace.name}")
    said = f"{span(ours)}, {times(theirs / ours)} as fast as SAGA's {span(theirs)}"
    yield [f'`schedule(scenario, "heft")` on {trace.name}', said, verdict(theirs / ours >= 500)]
    for name, rate in from_python.step_rates(100).items():
        yield [f"{name}, on a Montage of 100 tasks", f"{rate:,.0f} steps a second", verdict(rate >= 50_000)]


def simulation() -> Table:
    """Simulating HEFT's plan on a shared network, against SimGrid. Target: 30 times as fast."""
    yield ["Workflow", "Tasks", "Flows", "Partita", "Peak", "SimGrid", "Faster by", "Target"]
    for trace in (trace for trace in traces() if trace.is_shared):
        ours, run = native(on_trace(trace, "simulation"))["simulation"], heft_run(trace)
        seconds, makespan = peers.simgrid_replay(trace, run)
        agree(ours["value"], makespan, 1e-3, f"the makespan of {trace.name}")
        counts, ratio = (f"{len(run[key]):,}" for key in ("tasks", "transfers")), seconds / ours["seconds"]
        figures = span(ours["seconds"]), size(ours["peak"]), span(seconds), times(ratio)
        yield [trace.name, *counts, *figures, verdict(ratio >= 30)]


def throughput() -> Table:
    """Evaluating HEFT's plan as a search does. Target: 15 million tasks a second, or 2 million on a shared network."""
    yield ["Workflow", "Network", "Million tasks a second", "Target"]
    for trace in traces():
        rate = len(trace.work) / native(on_trace(trace, "evaluation"))["evaluation"]["seconds"] / 1e6
        yield [trace.name, trace.platform["network"], f"{rate:.1f}", verdict(rate >= (2 if trace.is_shared else 15))]


def metis() -> Table:
    """Quick `multilevel` against METIS: 100,000 tasks in 16. Target: within 3 times its time and 5 % of its cut."""
    yield ["Shape", "Partita", "METIS", "Time over its", "Cut over its", "Its heaviest part", "Target"]
    for shape in SHAPES:
        ours = native(on_shape(shape, LARGE, *GROWING))["multilevel"]
        seconds, cut, heaviest = peers.metis(*inputs.graph(inputs.table(shape, LARGE)))
        slower, dearer = ours["seconds"] / seconds, ours["value"] / cut
        figures = span(ours["seconds"]), span(seconds), times(slower), times(dearer), times(heaviest)
        yield [shape, *figures, verdict(slower <= 3 and dearer <= 1.05)]


def growth() -> Table:
    """100,000 tasks against 10,000. Target: at most 20 times the time and 12 times the memory, and under 1 GB."""
    yield ["Shape", "Work", "Time", "Growth", "Peak", "Growth", "Target"]
    timed = quickest([on_shape(shape, tasks, *GROWING, seconds=0.5) for shape in SHAPES for tasks in (SMALL, LARGE)])
    for shape, small, large in zip(SHAPES, timed[::2], timed[1::2], strict=True):
        for work in GROWING:
            seconds, peak = large[work]["seconds"], large[work]["peak"]
            slower, bigger = seconds / small[work]["seconds"], peak / small[work]["peak"]
            is_met = slower <= 20 and bigger <= 12 and peak < 1e9
            yield [shape, work, span(seconds), times(slower), size(peak), times(bigger), verdict(is_met)]


def wide() -> Table:
    """Montage on few nodes and on 1,024, of four kinds. Targets: 8 times as long, or 10 times and under 1 GB."""
    yield ["Scheduler", "Tasks", "On few nodes", "On 1,024", "Longer by", "Peak", "Target"]
    cases = [(work, SMALL, 16, 8) for work in ("heft", "heft-contention", "min-min --online", "gprl-instant")]
    for work, tasks, nodes, most in (*cases, ("heft", LARGE, 4, 10)):
        few, many = (native(on_shape("Montage", tasks, work, platform=cluster(count)))[work] for count in (nodes, 1024))
        ratio = many["seconds"] / few["seconds"]
        figures = f"{span(few['seconds'])} on {nodes}", span(many["seconds"]), times(ratio), size(many["peak"])
        yield [f"`{work}`", f"{tasks:,}", *figures, verdict(ratio <= most and many["peak"] < 1e9)]


def budget() -> Table:
    """Planning with `--seconds 1`. Target: at most 1.2 s and one HEFT."""
    schedulers = "sa", "gprl", "dqn"
    yield ["Workflow", "Nodes", "One HEFT", *(f"`{name}`" for name in schedulers), "Target"]
    failing = cluster(4, failures={"mean_uptime": 100, "mean_downtime": 10})
    cases = [
        ("Montage", 1000, "4, which fail often", failing),
        ("Montage", 1000, "1,024", cluster(1024)),
        ("Montage", SMALL, "16", cluster(16)),
        ("Montage", SMALL, "1,024", cluster(1024)),
        ("dense layers", LARGE, "4", cluster(4)),
    ]
    works = "heft", *(f"{name} --seconds 1" for name in schedulers)
    for shape, tasks, nodes, platform in cases:
        figures = native(on_shape(shape, tasks, *works, platform=platform))
        one_heft, *seconds = (figures[work]["seconds"] for work in works)
        is_met = max(seconds) <= 1.2 + one_heft
        yield [f"{shape}, {tasks:,} tasks", nodes, span(one_heft), *map(span, seconds), verdict(is_met)]


def wasm() -> Table:
    """A worker in Chromium against native code. Target: within 1.5 times."""
    yield ["Work", "On", "Native", "Chromium", "Slower by", "Worker's memory", "Target"]
    montage = [trace for trace in traces() if trace.name.startswith("montage")]
    rows = [(work, it.name, on_trace(it, work, seconds=1)) for work in ("simulation", "heft") for it in montage]
    rows.append(("heft", "Montage, 100,000 tasks", on_shape("Montage", LARGE, "heft", seconds=2)))
    rows.append(("training", "Montage, 100 tasks", on_shape("Montage", 100, "training", seconds=2)))
    for (work, name, case), theirs in zip(rows, chromium([case for *_, case in rows]), strict=True):
        ours = native(case)[work]
        if work != "training":
            agree(ours["value"], theirs[work]["value"], 0, f"{work} on {name}")
        ratio = theirs[work]["seconds"] / ours["seconds"]
        figures = span(ours["seconds"]), span(theirs[work]["seconds"]), times(ratio), size(theirs["memory"])
        yield [work, name, *figures, verdict(ratio <= 1.5)]


def parts() -> Table:
    """The page's engine in its two parts against the same whole, in Node.js. Target: within 5 %."""
    yield ["Scheduler", "Whole", "In two parts", "Longer by", "Target"]
    for name, whole, split in json.loads(subprocess.check_output(["node", "bench/browser/parts.js"])):
        yield [f"`{name}`", span(whole), span(split), times(split / whole), verdict(split <= 1.05 * whole)]


def tensorflow() -> Table:
    """A DQN update in a worker, against TensorFlow.js. Target: 3 times as fast as its best back end for the CPU."""
    yield ["Batch", "Partita", "Its `wasm`", "Its `cpu`", "Faster by", "Target"]
    backends = [{"backend": backend, "seconds": 2} for backend in ("wasm", "cpu")]
    ours, *theirs = chromium([on_shape("chain", 2, "update", seconds=2), *backends])
    seconds = [figure["seconds"] for figure in (ours["update"], *theirs)]
    ratio = min(seconds[1:]) / seconds[0]
    yield [theirs[0]["shape"], *map(span, seconds), times(ratio), verdict(ratio >= 3)]


def page() -> Table:
    """The built page in Chromium."""
    yield ["Work", "Measured", "Asked for", "Target"]
    with tempfile.NamedTemporaryFile("r") as rows:
        line = ["npx", "playwright", "test", "--project=bench"]
        subprocess.run(line, env={**os.environ, "BENCH_ROWS": rows.name}, stdout=sys.stderr, check=True)
        for work, measured, target, is_met in map(json.loads, rows):
            yield [work, measured, target, verdict(is_met)]


def machine() -> str:
    described = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", described.read_text()) if described.exists() else None
    tools = [subprocess.run([tool, "--version"], capture_output=True, text=True) for tool in ("rustc", "chromium")]
    versions = " and ".join(" ".join(tool.stdout.split()[:2]) for tool in tools)
    return f"Measured on {os.cpu_count()} cores of {model[1] if model else 'an unknown processor'}, with {versions}."


def without_targets(rows: list[list[str]]) -> list[list[str]]:
    kept = [place for place, heading in enumerate(rows[0]) if heading not in ("Asked for", "Target")]
    return [[row[place] for place in kept] for row in rows]


PARTS: dict[str, Callable[[], Table]] = {
    part.__name__: part
    for part in (heft, python, simulation, throughput, metis, growth, wide, budget, wasm, parts, tensorflow, page)
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
args = parser.parse_args()
if unknown := set(args.parts) - set(PARTS):
    parser.error(f"there is no part {min(unknown)}")
print(machine())
write("machine", machine())
for name in args.parts or PARTS:
    print(f"\n{PARTS[name].__doc__}\n", flush=True)
    print(markdown(table := list(PARTS[name]())))
    write(name, markdown(without_targets(table)))

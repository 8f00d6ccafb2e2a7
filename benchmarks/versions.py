"""This engine beside another checkout's, taking turns: `python -m benchmarks.versions FOLDER`."""

import argparse
import subprocess
import sys
from pathlib import Path
from statistics import median

from rich.console import Console
from rich.table import Table

from benchmarks import engine, intervals
from xcs_engine import RunSpec

ROUNDS = 3
# It runs on either version, so it leaves out the settings that an older one lacks.
_WORKER = """
import hashlib, json, sys, time
from xcs_engine import Params, Run, RunSpec, warm_up

def known(values, model):
    return {key: value for key, value in values.items() if key in model.model_fields}

warm_up()
for fields in map(json.loads, sys.stdin):
    task = type(RunSpec(environment={"kind": fields["environment"]["kind"]}).environment)
    fields["environment"] = known(fields["environment"], task)
    fields["params"] = known(fields["params"], Params)
    spec = RunSpec.model_validate(known(fields, RunSpec))
    started = time.process_time()
    run = Run(spec)
    run.finish()
    seconds, rules = time.process_time() - started, run.population()
    arrays = rules.conditions, rules.prediction, rules.error, rules.fitness, rules.numerosity
    print(seconds, hashlib.sha256(b"".join(each.tobytes() for each in arrays)).hexdigest())
"""


def start_worker(checkout: Path) -> subprocess.Popen[str]:
    command = [sys.executable, "-u", "-c", _WORKER]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=checkout, stdin=pipe, stdout=pipe, text=True)


def time_in(worker: subprocess.Popen[str], spec: RunSpec) -> tuple[float, str]:
    """Microseconds a pair, and a digest of the final rules."""
    assert worker.stdin
    assert worker.stdout
    print(spec.model_dump_json(), file=worker.stdin, flush=True)
    seconds, digest = worker.stdout.readline().split()
    return float(seconds) / spec.problems * 1e6, digest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="such as a `git worktree` of an older commit")
    folder = parser.parse_args().folder
    if not (folder / "xcs_engine").is_dir():
        parser.error(f"{folder} has no xcs_engine")
    table = Table("Workload", "Theirs, µs a pair", "Ours", "Ratio", "Same rules")
    with start_worker(folder) as other, start_worker(Path(__file__).parents[1]) as own:
        for name, workload in (engine.WORKLOADS | intervals.WORKLOADS).items():
            specs = [workload.changed({"seed": seed}) for seed in engine.SEEDS] * ROUNDS
            turns = [(time_in(other, spec), time_in(own, spec)) for spec in specs]
            theirs, ours = (median(turn[side][0] for turn in turns) for side in (0, 1))
            same = "yes" if all(one[1] == two[1] for one, two in turns) else "no"
            table.add_row(name, f"{theirs:.2f}", f"{ours:.2f}", f"{theirs / ours:.2f}×", same)
    Console(width=100).print(table)


if __name__ == "__main__":
    main()

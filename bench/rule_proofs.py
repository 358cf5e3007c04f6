"""Has plain Lean check the formulas of the known rules, or of a seeded sample from a set of linear games.

A set is as for formulas.py. A figure covers Lean's run on the whole file, with its copy of the library.
"""

import argparse
import itertools
import json
import random
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import NIMBER, ROOT, Report, Run, build, known, run

KNOWN_SECONDS = 120
KNOWN_MEGABYTES = 4000
SAMPLE_SECONDS = 60
TIMED_OUT = 124


def check(lean: str, rule: str, flags: list[str], seconds: int) -> tuple[str, Run]:
    """Accepted, rejected, too slow, or why nimber wrote no file."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "proof.lean")
        done = run([NIMBER, "prove", f"rule[{rule}]", *flags, "--no-check", f"--out={out}"], code=(0, 2, 3))
        if not out.exists():
            return "no file", done
        done = run(["timeout", str(seconds), lean, str(out)], code=(0, 1, TIMED_OUT))
    if "error" in done.output or "sorryAx" in done.output:
        return "rejected", done
    return "accepted" if done.seconds < seconds and "depends on axioms" in done.output else "too slow", done


def figures(done: Run) -> str:
    return f"{done.seconds:.0f} s, {done.cpu_seconds:.0f} s of CPU, {done.megabytes:.0f} MB"


def proved_games(games: Path, seed: int) -> Iterator[tuple[str, str]]:
    """The name of each, and a file that holds its rule until the next is asked for."""
    lines = games.read_text().splitlines()
    random.Random(seed).shuffle(lines)
    for game in map(json.loads, lines):
        with tempfile.NamedTemporaryFile("w", suffix=".lua") as file:
            Path(file.name).write_text(game["rule"])
            found = run([NIMBER, "formula", f"rule[@{file.name}]", "--json", "--timeout", "5"], code=(0, 3))
            if json.loads(found.output)["status"] == "proved":
                yield game["name"], f"@{file.name}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="?", type=Path, help="a set of games")
    parser.add_argument("--sample", type=int, default=100, help="how many to take of those with a proved formula")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    build("nimber")
    lean = subprocess.check_output([ROOT / "scripts/get-lean"], text=True).strip() + "/lean"
    report = Report()
    if not options.games:
        for row in (row for row in known("formulas.tsv") if row["status"] == "proved"):
            verdict, done = check(lean, row["rule"], row["flags"].split(), KNOWN_SECONDS)
            passed = verdict == "accepted" and done.megabytes < KNOWN_MEGABYTES
            report.check(passed, f"{row['name']}: {verdict}, {figures(done)}")
        return report.finish()
    results = []
    for name, rule in itertools.islice(proved_games(options.games, options.seed), options.sample):
        results.append(check(lean, rule, [], SAMPLE_SECONDS))
        print(f"     {name}: {results[-1][0]}, {figures(results[-1][1])}", flush=True)
    accepted = [done.seconds for verdict, done in results if verdict == "accepted"]
    rejected = sum(verdict == "rejected" for verdict, _ in results)
    report.check(
        len(accepted) >= 0.9 * len(results) and not rejected,
        f"{len(accepted)} of {len(results)} accepted, {rejected} rejected; median {statistics.median(accepted):.0f} s",
    )
    return report.finish()


if __name__ == "__main__":
    main()

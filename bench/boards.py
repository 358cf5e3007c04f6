"""Times the board and graph games, and checks their answers."""

import argparse
import json
import random
import re
import statistics
import tempfile
from pathlib import Path

from harness import NIMBER, Report, Run, build, run

# A position, its value, and how long to expect it to take.
QUICK, SLOW = False, True
SEARCHES = [
    ("cram(6x7)", 5, SLOW),
    ("chomp(12x12)", 41, QUICK),
    ("chomp(13x13)", 33, QUICK),
    ("node-kayles(queens[9])", 1, QUICK),
    ("node-kayles(queens[10])", 0, QUICK),
    ("node-kayles(queens[11])", 1, QUICK),
    ("node-kayles(kings[8,8])", 0, QUICK),
    ("arc-kayles(grid[5,6])", 2, QUICK),
    ("node-kayles(queens[12])", 0, SLOW),
    ("node-kayles(queens[13])", 1, SLOW),
]
# Rows, columns and value. The search is tuned on the first list, and on boards of up to 6x6, 5x7, 4x10 and 3x17 with
# two cells filled. Tune nothing on the second.
TUNED_ON = [(5, 7, 1), (4, 9, 1), (3, 13, 2), (3, 14, 3)]
HELD_OUT = [(3, 15, 1), (5, 8, 1), (4, 11, 1), (5, 9, 1), (3, 16, 4)]
LEAST_MEAN_RATIO = 6
LEAST_RATIO = 3
MOST_SEARCH_SECONDS = 240
MOST_MEGABYTES = 1024
MOST_SECONDS = 2
LEAST_GAIN = 1.6


def value_alone(position: str, threads: int) -> Run:
    flags = ["--moves", "0", "--threads", str(threads), "--memory", "1000M", "--timeout", "none", "--json"]
    return run([NIMBER, "solve", position, *flags])


def searches(report: Report, slow: bool) -> None:
    for position, value, is_slow in SEARCHES:
        if slow or not is_slow:
            done = value_alone(position, 1)
            found = json.loads(done.output)["value"]
            report.check(
                found == str(value) and done.megabytes <= MOST_MEGABYTES and done.cpu_seconds < MOST_SEARCH_SECONDS,
                f"{position:<24} value {found:>3} {done.cpu_seconds:7.2f} s {done.megabytes:5.0f} MB",
            )


def cram_ratio(report: Report, rows: int, columns: int, value: int, peer: str | None, cap: int) -> float:
    """How many times as fast as the peer, or 0 with none. If the peer is stopped, that is a lower bound."""
    position = f"cram({rows}x{columns})"
    done = value_alone(position, 1)
    right = json.loads(done.output)["value"] == str(value) and done.megabytes <= MOST_MEGABYTES
    line = f"{position:<24} value {value:>3} {done.cpu_seconds:7.2f} s {done.megabytes:5.0f} MB"
    ratio = 0.0
    if peer:
        theirs = run(["timeout", str(cap), peer, "--tt", "hash-map", "cram", str(rows), str(columns)], code=(0, 124))
        found = re.search(r"Nimber of initial position: (\d+)", theirs.output)
        right = right and (found is None or int(found[1]) == value)
        ratio = theirs.cpu_seconds / done.cpu_seconds
        line += f"   igs {theirs.cpu_seconds:7.2f} s, {'' if found else 'stopped: over '}{ratio:.1f} times"
    report.check(right, line)
    return ratio


def cram(report: Report, peer: str | None, cap: int) -> None:
    for label, boards in (("tuned on", TUNED_ON), ("held out", HELD_OUT)):
        ratios = [cram_ratio(report, *board, peer, cap) for board in boards]
        if peer:
            mean = statistics.geometric_mean(ratios)
            report.check(
                boards is TUNED_ON or (mean >= LEAST_MEAN_RATIO and min(ratios) >= LEAST_RATIO),
                f"Cram, {label}: {mean:.1f} times in the geometric mean, from {min(ratios):.1f} to {max(ratios):.1f}",
            )


def two_threads(report: Report) -> None:
    for position, rounds in [("cram(5x8)", 3), ("cram(4x11)", 3), ("cram(5x9)", 1)]:
        one, two = (min(value_alone(position, threads).seconds for _ in range(rounds)) for threads in (1, 2))
        report.check(
            one / two >= LEAST_GAIN, f"{position:<12} {one:.2f} s, and {two:.2f} s on two: {one / two:.2f} times"
        )


def large_files(report: Report) -> None:
    chance = random.Random(1)
    arcs = 10**6
    cases = [
        ("Hackenbush path, 10^5 edges", "hackenbush(@{})", ((i, i + 1) for i in range(10**5)), "win", "100000"),
        ("Hackenbush cycle, 10^5 + 1", "hackenbush(@{})", ((i, (i + 1) % 100_001) for i in range(100_001)), "win", "1"),
        ("chain of 10^6 arcs", "graph[@{}](0)", ((i, i + 1) for i in range(arcs)), "loss", "0"),
        ("Nim heap as 10^6 arcs", "graph[@{}](1414)", ((i, j) for i in range(1415) for j in range(i)), "win", "1414"),
        # Every vertex has a move, so none is lost.
        (
            "10^6 random arcs",
            "graph[@{}](0)",
            ((i // 4, chance.randrange(arcs // 4)) for i in range(arcs)),
            "draw",
            None,
        ),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for label, position, edges, outcome, value in cases:
            file = Path(folder, "edges.txt")
            file.write_text("".join(f"{a} {b}\n" for a, b in edges))
            done = run([NIMBER, "solve", position.format(file), "--json"])
            found = json.loads(done.output)
            report.check(
                (found["outcome"], found["value"]) == (outcome, value) and done.cpu_seconds < MOST_SECONDS,
                f"{label:<34} {done.cpu_seconds:7.2f} s {done.megabytes:5.0f} MB",
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="include the searches that take a minute or so")
    parser.add_argument("--threads", action="store_true", help="only compare two threads with one, on an idle machine")
    parser.add_argument("--files", action="store_true", help="only time the large graphs")
    parser.add_argument("--peer", metavar="PROGRAM", help="Beling's igsolve, to compare with on Cram")
    parser.add_argument("--cap", type=int, default=240, metavar="SECONDS", help="when to stop the peer (default: 240)")
    flags = parser.parse_args()
    build("nimber")
    report = Report()
    if flags.threads:
        two_threads(report)
    else:
        # The searches come first: a child's peak memory counts that of this process when it starts.
        if not flags.files:
            cram(report, flags.peer, flags.cap)
            searches(report, flags.all)
        large_files(report)
    report.finish()


if __name__ == "__main__":
    main()

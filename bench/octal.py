"""The vector kernel against the classic scalar method, on open games and at depth, and two threads against one."""

import argparse
from statistics import geometric_mean, quantiles

from harness import ROOT, Report, build, known, run

MEAN_TARGET = 8
LEAST_TARGET = 3
DEPTH_TARGET = 6
THREADS_TARGET = 1.5
DEEP_RUNS = (("0.564", 2**20), ("0.416", 2**21), ("4.044", 2**23))
THREADED_RUNS = (("0.6", 2**21), ("0.564", 2**19), ("0.007", 2**17), ("0.06", 2**17))
PARTS = ("open", "depth", "mixed", "threads")
PROGRAM = str(ROOT / "build/bench_octal")


def compare(report: Report, arguments: argparse.Namespace, row: dict[str, str], least: float) -> dict[str, float]:
    """Times one game, and gives the ratio for each target. A row that has its values is held to them too."""
    game = [row["code"], row["last_heap"]]
    baseline = run([arguments.peer, *game] if arguments.peer else [PROGRAM, *game, "scalar"])
    values = baseline.output.split()
    right = values == [
        row.get(name, found)
        for name, found in zip(("last_value", "largest_value", "sum_of_values"), values, strict=True)
    ]
    line = f"{game[0]:<6} to {game[1]:>8}  baseline {baseline.cpu_seconds:5.2f} s"
    ratios = {}
    for target in arguments.target:
        done = run([PROGRAM, *game, target])
        right = right and done.output.split() == values
        ratios[target] = baseline.cpu_seconds / done.cpu_seconds
        line += f"  {target} {done.cpu_seconds:5.2f} s ({ratios[target]:4.1f}x)"
    report.check(right and min(ratios.values()) >= least, line + ("" if right else "  WRONG VALUES"))
    return ratios


def suite(report: Report, arguments: argparse.Namespace, name: str) -> None:
    rows = [compare(report, arguments, row, LEAST_TARGET) for row in known(name)]
    for target in arguments.target:
        ratios = [row[target] for row in rows]
        spread = ", ".join(f"{ratio:.1f}" for ratio in (min(ratios), *quantiles(ratios), max(ratios)))
        report.check(
            geometric_mean(ratios) >= MEAN_TARGET,
            f"{name}, {target}: {geometric_mean(ratios):.1f}x, geometric mean (target {MEAN_TARGET}x); "
            f"odd rows {geometric_mean(ratios[::2]):.1f}x, even rows {geometric_mean(ratios[1::2]):.1f}x; "
            f"least, quartiles and most {spread}",
        )


def threads(report: Report, target: str) -> None:
    for code, last in THREADED_RUNS:
        pairs = [[run([PROGRAM, code, str(last), target, count]) for count in ("1", "2")] for _ in range(7)]
        one, two = sorted(pairs, key=lambda pair: pair[0].seconds / pair[1].seconds)[3]
        gain = one.seconds / two.seconds
        line = f"{code:<6} to {last:>8}  one thread {one.seconds:5.2f} s  two {two.seconds:5.2f} s ({gain:.2f}x)"
        report.check(one.output == two.output and gain >= THREADS_TARGET, line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peer", help="the baseline: PEER CODE LAST_HEAP prints the last, largest and sum (default: our own)"
    )
    parser.add_argument(
        "--target", nargs="+", default=["vector"], help="instruction sets such as AVX2 (default: the best)"
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run (default: all)")
    arguments = parser.parse_args()
    build("bench_octal")
    report = Report()
    if "open" in arguments.only:
        suite(report, arguments, "open-octal.tsv")
    if "depth" in arguments.only:
        for code, last in DEEP_RUNS:
            compare(report, arguments, {"code": code, "last_heap": str(last)}, DEPTH_TARGET)
    if "mixed" in arguments.only:
        suite(report, arguments, "octal-benchmark.tsv")
    if "threads" in arguments.only:
        threads(report, arguments.target[0])
    report.finish()


if __name__ == "__main__":
    main()

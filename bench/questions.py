"""Times the slow questions, and tables of linear rules against the same rules run through Lua. One thread."""

import json
import statistics

from harness import NIMBER, Report, Run, build, run

# A title, a rule, and the last number of its table.
FAMILY = [
    ("at most half", "function moves(n) for k = 1, n // 2 do move(n - k) end end", 8000),
    ("odd amounts", "function moves(n) for k = 1, n, 2 do move(n - k) end end", 8000),
    ("three amounts", "function moves(n) for _, k in ipairs{2, 5, 7} do if k <= n then move(n - k) end end end", 10**6),
    (
        "Wythoff",
        "function moves(a, b) for k = 1, a do move(a - k, b) end for k = 1, b do move(a, b - k) end "
        "for k = 1, math.min(a, b) do move(a - k, b - k) end end",
        250,
    ),
    (
        "two boxes",
        "function moves(a, b) for _, h in ipairs{a, b} do for x = 1, h - 1 do move(x, h - x) end end end",
        250,
    ),
    ("Fibonacci Nim", "function moves(n, most) for k = 1, math.min(n, most) do move(n - k, 2 * k) end end", 400),
    ("no repeat", "function moves(n, last) for k = 1, n do if k ~= last then move(n - k, k) end end end", 300),
    (
        "three heaps",
        "function moves(a, b, c) for k = 1, a do move(a - k, b, c) end for k = 1, b do move(a, b - k, c) end "
        "for k = 1, c do move(a, b, c - k) end for k = 1, math.min(a, b, c) do move(a - k, b - k, c - k) end end",
        55,
    ),
]


def ask(*arguments: str) -> Run:
    return run([NIMBER, *arguments, "--json", "--threads", "1", "--timeout", "none"])


def totals(report: Report) -> None:
    done = ask("count", "rule[@examples/three-heaps.lua]", "--to", "1000", "--unordered", "--total", "x + y + z")
    passed = json.loads(done.output)["total"] == "167542057" and done.cpu_seconds < 30 and done.megabytes < 500
    report.check(passed, f"PE 260 at 1000: {done.cpu_seconds:.1f} s of CPU, {done.megabytes:.0f} MB")
    question = ["--where", "0 < a and a < b and b < c", "--total", "a + b + c", "--mod", "10^9"]
    done = ask("count", "rule[@examples/distinct-heaps.lua]", "--to", "10^18-1", *question)
    passed = json.loads(done.output)["total"] == "216737278" and done.cpu_seconds < 2
    report.check(passed, f"PE 488 at 10^18: {done.cpu_seconds:.2f} s of CPU")


def tables(report: Report) -> None:
    ratios = []
    for title, rule, last in FAMILY:
        # No clause can say gcd, so the second copy runs as Lua.
        native, lua = (
            ask("table", f"rule[{rule}{more}]", "--to", str(last), "--summary") for more in ("", " gcd(1, 1)")
        )
        ratios.append(lua.cpu_seconds / native.cpu_seconds)
        agree = all(json.loads(native.output)[key] == json.loads(lua.output)[key] for key in ("sum", "max", "zeros"))
        report.check(
            agree, f"{title}: {native.cpu_seconds:.3f} s against {lua.cpu_seconds:.2f} s, {ratios[-1]:.0f} times"
        )
    mean = statistics.geometric_mean(ratios)
    report.check(mean >= 20, f"geometric mean: {mean:.0f} times")


def main() -> None:
    build("nimber")
    report = Report()
    totals(report)
    tables(report)
    report.finish()


if __name__ == "__main__":
    main()

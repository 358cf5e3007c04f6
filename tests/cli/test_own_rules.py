"""The shipped rules, rule files as editors save them, and the commands that read a line at a time."""

import itertools
import json
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import NIMBER, ROOT, ask, run


def example(name, parameters=""):
    return f'rule[@"{ROOT}/examples/{name}.lua"{parameters}]'


def values(game, to):
    return [int(value) for value in ask("table", game, "--to", to)["values"]]


def losses(game, *flags):
    return [tuple(map(int, position)) for position in ask("table", game, "--losing", *flags)["positions"]]


class ShippedRules(unittest.TestCase):
    def test_each_has_a_test(self):
        questions = (ROOT / "tests/cli/test_questions.py").read_text(encoding="utf-8")
        for rule in ROOT.glob("examples/*.lua"):
            is_asked = f'example("{rule.stem}")' in questions
            self.assertTrue(is_asked or hasattr(self, "test_" + rule.stem.replace("-", "_")), rule.name)

    def test_halving(self):
        self.assertEqual(values(example("halving", ",k=3"), 9), [0, 1, 0, 1, 2, 0, 2, 0, 1, 0])
        self.assertEqual(values(example("halving"), 7), [0, 1, 2, 0, 1, 0, 1, 0])

    def test_divisor(self):
        for to, wins in ((10, 692), (100, 735494)):
            self.assertEqual(
                ask("count", example("divisor"), "--heaps", 3, "--from", 1, "--to", to)["winning"], str(wins)
            )

    def test_at_most_half(self):
        lost = ask("table", example("at-most-half"), "--to", 300, "--losing")["positions"]
        self.assertEqual(lost, [str(2**k - 1) for k in range(9)])

    def test_subtraction(self):
        self.assertIsNone(
            ask("compare", example("subtraction", ",S={2,5,7}"), "take[2,5,7]", "--to", 500)["first_difference"]
        )
        found = ask("period", example("subtraction", ",S={2,4,7}"))
        self.assertEqual((found["status"], found["preperiod"], found["period"]), ("proved", "8", "3"))

    def test_paper_strip(self):
        self.assertEqual(ask("count", example("paper-strip"), "--from", 1, "--to", 50)["winning"], "40")

    def test_two_boxes(self):
        odd = range(1, 21, 2)
        self.assertEqual(losses(example("two-boxes"), "--from", 1, "--to", 20), [(a, b) for a in odd for b in odd])

    def test_three_heaps(self):
        # bench/own_rules.py checks the published total to 100.
        lost = losses(example("three-heaps"), "--to", 7, "--unordered")
        steps = [step for step in itertools.product((0, 1), repeat=3) if any(step)]
        expected = []
        for heaps in itertools.combinations_with_replacement(range(8), 3):
            options = (
                sorted(n - t * s for n, s in zip(heaps, step, strict=True)) for step in steps for t in range(1, 8)
            )
            if not any(tuple(option) in expected for option in options):
                expected.append(heaps)
        self.assertEqual(lost, expected)

    def test_euclid(self):
        # A pair is lost when the larger is less than the golden ratio times the smaller, and they differ.
        expected = [(a, b) for a in range(1, 41) for b in range(a + 1, 41) if b * b - a * b - a * a < 0]
        self.assertEqual(losses(example("euclid"), "--from", 1, "--to", 40, "--unordered"), expected)

    def test_multiply(self):
        for goal, outcome in ((9, "win"), (10, "loss"), (18, "loss"), (162, "win"), (163, "loss"), (34012226, "win")):
            self.assertEqual(ask("solve", example("multiply", f",goal={goal}") + "(1)")["outcome"], outcome)

    def test_chocolate(self):
        # A strip of n breaks into two pieces of two or more, which is Dawson's Kayles on n - 2.
        strip = [row[1] for row in ask("table", example("chocolate"), "--to", 20)["values"]]
        self.assertEqual(strip[2:], [str(value) for value in values("0.07", 18)])

    def test_silver_dollar(self):
        # It is Nim on the gaps within pairs, counted from the right.
        for coins, value in (("2,5,7,10", 0), ("3,4,9", 2 ^ 4), ("1,2,6,11", 4)):
            self.assertEqual(ask("solve", f"{example('silver-dollar')}({coins})")["value"], str(value))


class RuleFiles(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_saved_forms_read_alike(self):
        text = "-- Take 1 or 2.\nfunction moves(n)\n  for t = 1, math.min(n, 2) do move(n - t) end\nend\n"
        forms = [
            text.replace("\n", "\r\n").encode("utf-8-sig"),
            text.encode("utf-16"),
            text.replace("\n", "\r").encode(),
        ]
        for content in [*forms, text.replace("  ", "\u00a0").encode(), b"#!/usr/bin/lua\n" + text.encode()]:
            (self.folder / "Dawson’s (2), é.lua").write_bytes(content)
            answer = ask("solve", 'rule[@"Dawson’s (2), é.lua"](8)', cwd=self.folder)
            self.assertEqual(answer["value"], "2")
            self.assertEqual(ask("solve", answer["moves"][0]["result"], cwd=self.folder)["outcome"], "loss")

    def test_faults_and_their_exit_codes(self):
        self.assertIn("cannot read 'no.lua'", run("solve", "rule[@no.lua](3)", code=2, cwd=self.folder).stderr)
        self.assertIn("expected '@'", run("solve", "rule[no.lua](3)", code=2).stderr)
        for source in ("while true do end", "while true do end function moves(n) end"):
            for command in (
                ["solve", f"rule[{source}](3)"],
                ["table", f"rule[{source}]", "--to", 3],
                ["play", f"rule[{source}](3)"],
            ):
                run(*command, "--timeout", 0.05, code=3)


class Lines(unittest.TestCase):
    def test_plain_lines_agree_with_full_answers(self):
        generator = random.Random(3)
        lines = [
            generator.choice([" ", "\t", ",", ", ", ";"]).join(str(generator.randrange(size)) for _ in range(3))
            for size in [4, 200, 2**64, 10**30] * 100
        ]
        for game in ([], ["kayles"], ["take[1,3,4]", "--misere"], ["moore[2]"]):
            verdicts = run("solve", "--batch", *game, stdin="\n".join(lines)).stdout.split()
            answers = run("solve", "--batch", *game, "--json", stdin="\n".join(lines)).stdout.splitlines()
            self.assertEqual(verdicts, [json.loads(answer)["outcome"] for answer in answers])
            self.assertEqual((len(verdicts), set(verdicts)), (len(lines), {"win", "loss"}))

    def test_an_answer_does_not_depend_on_earlier_lines(self):
        self.assertEqual(run("solve", "--batch", "fibonacci", stdin="13 12\n13 13\n").stdout, "loss\nwin\n")
        self.assertEqual(run("solve", "--batch", stdin="fibonacci(13,13)\nfibonacci(13,12)").stdout, "win\nloss\n")
        many = "".join(f"take[1..{most}](12000)\n" for most in range(1, 12001))
        verdicts = run("solve", "--batch", stdin=many).stdout.split()
        self.assertEqual(verdicts, ["win" if 12000 % (most + 1) else "loss" for most in range(1, 12001)])

    def test_a_bad_line_keeps_its_place(self):
        text = "1 2 3\nbogus\n1,000\n1,200 3\n1,,2\n1 2\n"
        lines = run("solve", "--batch", "--words", "First,Second", stdin=text, code=2).stdout.splitlines()
        self.assertEqual([line[:13] for line in lines], ["Second", *(f"error: line {n}" for n in range(2, 6)), "First"])
        objects = run("solve", "--batch", "--json", stdin=text, code=2).stdout.splitlines()
        self.assertEqual(["error" in json.loads(line) for line in objects], [False, True, True, True, True, False])
        self.assertRegex(run("solve", "--batch", stdin="grundy(10^30)\n1 1\n", code=3).stdout, "^unknown: .*\nloss\n$")

    def test_saved_tables_read_alike(self):
        text = 'a,b,c\r\n1,2,3\r\n\r\n,,\r\n# a note\r\n"3","4","5"\r\n7,7,\r\n"nim(1,2)"\r\n'
        for content in (
            text.encode(),
            text.encode("utf-8-sig"),
            text.encode("utf-16"),
            text.replace("\n", "").encode(),
        ):
            self.assertEqual(run("solve", "--batch", stdin=content).stdout, "loss\nwin\nloss\nwin\n")

    def test_each_answer_comes_before_the_next_line_is_read(self):
        for command, question, answer in ((["solve", "--batch"], "1 2 3", "loss"), (["calc"], "5 * 6", "8")):
            with subprocess.Popen(
                [NIMBER, *command], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            ) as process:
                for _ in range(2):
                    print(question, file=process.stdin, flush=True)
                    self.assertEqual(process.stdout.readline(), answer + "\n")

    def test_calc_reads_lines(self):
        products = run("calc", stdin="".join(f"5 * {n}\n" for n in range(9))).stdout
        self.assertEqual(list(map(int, products.split())), [0, 5, 10, 15, 2, 7, 8, 13, 3])
        objects = map(json.loads, run("calc", "--json", stdin="1/0\n2*2\n", code=2).stdout.splitlines())
        self.assertEqual([line.get("value") for line in objects], [None, "3"])

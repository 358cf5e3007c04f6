"""Lean accepts the certificates that nimber writes, for the right rules, and rejects them once they are spoilt.

These import the built library in place of each file's own copy, which saves checking it dozens of times.
"""

import json
import random
import re
import unittest
from functools import reduce
from operator import xor

from lean_support import certificate, check, replace
from support import ask


def amounts(game):
    """What a move may take to leave no, one or two heaps, read from the notation without the engine."""
    if not game.startswith("take"):
        digits = [int(digit) for digit in game.replace(".", "")]
        return [[take for take, digit in enumerate(digits) if digit & bit] for bit in (1, 2, 4)]
    spans = [[int(end) for end in item.split("..")] for item in game[5:-1].split(",")]
    takes = [take for span in spans for take in range(span[0], span[-1] + 1)]
    return [takes, takes, []]


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


class Accepted(unittest.TestCase):
    GAMES = (
        "0.0",  # No moves, so no planes.
        "0.1",  # Only whole heaps.
        "0.4",  # Opens 0, 0, 0, which is not its period.
        "0.303",  # A subtraction game written as a code.
        "0.26",  # Sparse only by the parity of the heap.
        "0.51",
        "0.772",
        "4.3",  # A split that takes nothing.
        "4.726",  # Three splitting digits.
        "0.356",  # Too long for a listed table.
        "take[1,100]",
        "take[3..40,45]",  # Written as a range.
        "take[2,9000]",  # Planes in several pieces.
    )

    def test_each_is_accepted_for_its_rules_and_agrees_with_the_engine(self):
        for game in self.GAMES:
            with self.subTest(game):
                self.compare(game)

    def test_little_memory_cuts_the_work_into_parts(self):
        done = check(certificate("0.156", "--memory", "8M"))
        self.assertEqual(done.returncode, 0, done.stdout)
        parts = len(done.stderr.splitlines())  # Only stderr is written while Lean works.
        self.assertGreater(parts, 2)
        self.assertEqual(done.stderr, "".join(f"checked part {part + 1} of {parts}\n" for part in range(parts)))

    def compare(self, game):
        rng = random.Random(game)
        sums = [[rng.getrandbits(rng.choice([3, 7, 14, 64, 300])) for _ in range(size)] for size in [1, 2, 3] * 6]
        answers = [ask("solve", f"{game}({','.join(map(str, heaps))})", "--moves", 3) for heaps in sums]
        results = [
            [heap for term in re.findall(r"\((.*?)\)", move["result"]) for heap in numbers(term)]
            for answer in answers
            for move in answer["moves"]
        ]
        questions = ["[rules.leaveNone, rules.leaveOne, rules.leaveTwo]"]
        questions += [f"({positions} : List (List Nat)).map (·.map value)" for positions in (sums, results)]
        done = check(
            certificate(game) + "open Nimber.Game\n" + "".join(f"#eval IO.println ({text})\n" for text in questions)
        )
        self.assertEqual(done.returncode, 0, done.stdout)
        rules, values, values_after = (json.loads(line) for line in done.stdout.splitlines()[-3:])

        self.assertEqual(rules, amounts(game))
        for answer, heap_values in zip(answers, values, strict=True):
            value = reduce(xor, heap_values)
            self.assertEqual((int(answer["value"]), answer["outcome"]), (value, "win" if value else "loss"))
            self.assertEqual(bool(answer["moves"]), value != 0)
        self.assertEqual([reduce(xor, heap_values, 0) for heap_values in values_after], [0] * len(results))


def with_value(text, heap, value):
    """Changes one heap's value in the planes."""
    found = re.search(r"def planes : List Nat :=\s*(\[.*?\])", text, re.DOTALL)
    planes = [int(plane, 16) for plane in re.findall(r"0x\w+", found[1])]
    planes = [plane & ~(1 << heap) | (value >> bit & 1) << heap for bit, plane in enumerate(planes)]
    return replace(text, found[1], f"[{', '.join(map(hex, planes))}]")


class Rejected(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.kayles = certificate("kayles")

    def assert_rejected(self, text, theorem):
        """The first error must be the kernel finding the named theorem false, not a slip in the spoiling."""
        done = check(text)
        self.assertNotEqual(done.returncode, 0)
        line, message = re.search(r"<stdin>:(\d+):\d+: error(.*?)(?=<stdin>|\Z)", done.stdout, re.DOTALL).groups()
        self.assertRegex(message, r"(?s)`decide` proved that the proposition.*is false")
        before = "\n".join(text.split("\n")[: int(line) - 1])
        self.assertEqual(re.findall(r"theorem (\w+)", before)[-1], theorem)

    def test_the_unspoilt_certificate_passes(self):
        self.assertEqual(check(with_value(self.kayles, 27, 8)).returncode, 0)

    def test_a_wrong_value(self):
        for heap, value in ((0, 1), (27, 7), (28, 6), (70, 2)):
            with self.subTest(heap=heap):
                self.assert_rejected(with_value(self.kayles, heap, value), "part1")

    def test_a_wrong_value_in_the_table_that_the_theorem_shows(self):
        self.assert_rejected(replace(self.kayles, "[0, 1, 2, 3, 1, 4,", "[0, 1, 2, 3, 1, 5,"), "value_eq")

    def test_a_wrong_period(self):
        self.assert_rejected(replace(self.kayles, "  period := 12", "  period := 6"), "part0")

    def test_a_period_or_a_preperiod_that_is_not_the_least(self):
        for start, period in ((72, 12), (71, 24)):
            text = replace(self.kayles, "Repeats value 71 12", f"Repeats value {start} {period}")
            self.assert_rejected(replace(text, "71 ≤ start ∧ 12 ∣", f"{start} ≤ start ∧ {period} ∣"), "least")

    def test_a_period_that_starts_too_early(self):
        self.assert_rejected(replace(self.kayles, "preperiod := 71", "preperiod := 70"), "part0")

    def test_a_repeat_shorter_than_the_theorem_needs(self):
        # take[1,100] alternates for 100 heaps, but its period is 101.
        text = replace(certificate("take[1,100]"), "  period := 101", "  period := 2")
        self.assert_rejected(text, "part0")
        self.assert_rejected(replace(text, "most := 100", "most := 1"), "part0")

    def test_a_certificate_offered_for_another_game(self):
        # 0.73 lacks a move of Kayles, and 4.77 has one more.
        for splits in ("[1]", "[0, 1, 2]"):
            with self.subTest(splits):
                self.assert_rejected(replace(self.kayles, "leaveTwo := [1, 2]", f"leaveTwo := {splits}"), "part1")

    def test_a_false_claim_that_no_rare_heap_is_left(self):
        self.assert_rejected(re.sub(r"dense := \d+", "dense := 30", self.kayles), "part0")

    def test_jobs_left_out(self):
        self.assert_rejected(re.sub(r"(part1 : certificate.Passed rules) \d+", r"\1 9", self.kayles), "accepted")

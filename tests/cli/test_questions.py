"""Questions as people bring them, each answered by one command. bench/questions.py has the slow ones."""

import unittest

from support import ROOT, ask

SHARED_PASS = """function moves(a, b, c, pass)
  for k = 1, a do move(a - k, b, c, pass) end
  for k = 1, b do move(a, b - k, c, pass) end
  for k = 1, c do move(a, b, c - k, pass) end
  if pass == 1 and a + b + c > 0 then move(a, b, c, 0) end
end"""


def example(name):
    return f'rule[@"{ROOT}/examples/{name}.lua"]'


def values(*arguments):
    return [int(value) for value in ask("table", *arguments)["values"]]


class Questions(unittest.TestCase):
    def test_project_euler_488(self):
        question = ["count", example("distinct-heaps"), "--where", "0 < a and a < b and b < c", "--total", "a + b + c"]
        self.assertEqual(ask(*question, "--to", 7)["total"], "42")
        self.assertEqual(ask(*question, "--to", 127)["total"], "496062")
        self.assertEqual(ask(*question, "--to", "10^18-1", "--mod", "10^9")["total"], "216737278")

    def test_project_euler_260(self):
        answer = ask("count", example("three-heaps"), "--to", 100, "--unordered", "--total", "x + y + z")
        self.assertEqual(answer["total"], "173895")

    def test_nim_with_a_shared_pass(self):
        lost = ask("table", f"rule[{SHARED_PASS}](?,?,?,1)", "--to", 8, "--losing", "--unordered")["positions"]
        self.assertLessEqual({"111", "222", "235", "247", "268", "367", "458"}, set(map("".join, lost)))
        self.assertNotIn(["1", "2", "3"], lost)

    def test_a131469(self):
        found = values(example("no-repeat") + "(?,0)", "--to", 15)
        self.assertEqual(found, [0, 1, 1, 2, 3, 3, 2, 4, 5, 5, 6, 7, 7, 6, 4, 8])

    def test_a069001(self):
        self.assertEqual(values("chomp(3x?)", "--from", 1, "--to", 12), [2, 4, 5, 9, 11, 12, 13, 16, 19, 21, 24, 26])

    def test_the_chocolate_bar(self):
        claim = ["claim", example("cut-chocolate"), "--value", "y ~ z"]
        self.assertEqual(ask(*claim, "--where", "y <= z // 2")["status"], "proved")
        self.assertEqual(ask(*claim, code=1)["counterexample"], ["1", "1"])

    def test_a_rule_with_cycles(self):
        answer = ask("table", example("up-or-down"), "--to", 18, "--losing")
        self.assertEqual(answer["positions"], ["0", "2", "6", "8", "10", "14", "18"])
        self.assertEqual(ask("count", example("up-or-down"), "--to", 1000)["drawn"], "0")

    def test_treblecross(self):
        for strip, cells in ((".....", [3]), ("......", []), ("X.....X", [4])):
            moves = ask("solve", f"treblecross({strip})")["moves"]
            self.assertEqual([int(move["text"].split()[-1]) for move in moves], cells)
        self.assertEqual(values("treblecross", "--to", 60), values("0.007", "--from", 2, "--to", 62))

    def test_a_false_period(self):
        answer = ask("claim", "0.07", "--from", 4, "--value", "g(n + 12)", code=1)
        self.assertEqual([answer[key] for key in ("counterexample", "claimed", "actual")], [["4"], "5", "2"])

"""Slips at the command line, and questions near them that must still be answered."""

import tempfile
import unittest
from pathlib import Path

from support import ask, run


class Slips(unittest.TestCase):
    def test_a_misused_flag_says_what_to_write(self):
        for flags, message in [
            (["--to"], "expected a value after --to, as in --to N"),
            (["--to="], "expected a value after --to"),
            (["--to", 5, "--plot", "--json"], "expected a value after --plot"),
            (["--to", 5, "--to=6"], "--to is given twice"),
            (["--to", 5, "--misere=no"], "--misere takes no value"),
        ]:
            self.assertIn(message, run("table", "kayles", *flags, code=2).stderr)

    def test_commas_may_group_thousands_only_in_a_lone_operand(self):
        self.assertIn("ambiguous", run("solve", "65,536", code=2).stderr)
        self.assertEqual(ask("solve", "--batch", stdin="65,536\n")["position"], "nim(65,536)")
        self.assertEqual(ask("solve", "kayles", "-", stdin="65,536")["position"], "kayles(65,536)")

    def test_a_title_that_asks_for_misere_play_needs_the_flag(self):
        self.assertIn("Pass --misere", run("solve", "-", stdin="misere\n1 1\n", code=2).stderr)
        self.assertEqual(ask("solve", "-", "--misere", stdin="misere\n1 1\n")["outcome"], "win")

    def test_a_missing_command_or_dash_is_named(self):
        for words, message in [
            ([3, 4, 5], "nimber solve"),
            (["kayles", 5], "nimber solve"),
            (["solve", 3, 4, "misere"], "write --misere"),
            (["table", "nim", "--to", 3, "--plot", "nim.PNG"], "writes SVG"),
            (["games", "chess960"], "no game mentions"),
        ]:
            self.assertIn(message, run(*words, code=2).stderr)

    def test_a_plot_does_not_replace_the_checkpoint(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        done = run("table", "0.6", "--to", 9, "--checkpoint", "a.svg", "--plot", "./a.svg", cwd=folder, code=2)
        self.assertIn("name one file", done.stderr)

    def test_the_counts_in_a_contest_s_input_are_noted(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for text, noted in [("4 3\n1 2\n2 3\n1 4\n", True), ("4 3\n1 2\n2 3\n1 5\n", False), ("4 3\n1 2\n", False)]:
            (folder / "g").write_text(text)
            self.assertEqual("read as an edge" in run("solve", "hackenbush(@g)", cwd=folder).stderr, noted, text)
        for flag, text, noted in [
            ("-", "3\r\n3 5 6\r\n", True),
            ("-", "3\n5\n6\n7\n", True),
            ("-", "2\n3 5 6\n", False),
            ("--batch", "2\n2\n4 1\n3\n3 5 6\n", True),
            ("--batch", "1\n2\n3\n4 5\n", False),
        ]:
            self.assertEqual("count" in run("solve", flag, stdin=text).stderr, noted, text)

    def test_an_assumed_period_is_held_against_the_heap_s_own_moves(self):
        # The second is won by its move to 0, whatever its value.
        for rule, code in (("if n >= 200000 then move(n - 200000) end", 3), ("if n >= 10^9 then move(0) end", 0)):
            found = ask("solve", f"rule[if n > 0 then move(n - 1) end {rule}](10^18)", "--assume-period", code=code)
            self.assertIsNone(found["value"])
            self.assertIn("fails here", found["reason"])

    def test_a_period_is_assumed_for_a_lone_heap_in_misere_play(self):
        rule = "rule[for _, s in ipairs{2, 5, gcd(7, 7)} do if s <= n then move(n - s) end end]"
        heaps = "".join(f"{10**18 + i}\n" for i in range(22))
        assumed = run("solve", "--batch", rule, "--misere", "--assume-period", stdin=heaps)
        self.assertEqual(assumed.stdout, run("solve", "--batch", "take[2,5,7]", "--misere", stdin=heaps).stdout)
        self.assertIn("22 answers is an assumed period", assumed.stderr)

    def test_games_finds_a_game_by_its_textbook_name(self):
        for word, name in [("Northcott", "nim"), ("21", "take"), ("chomp", "chomp")]:
            self.assertEqual([game["name"] for game in ask("games", word)["games"]], [name])

    def test_two_numbers_in_chomp_are_said_back(self):
        self.assertIn("the lengths of the rows", run("solve", "chomp(4,3)").stdout)
        self.assertEqual(ask("table", "chomp", "--to", 2)["axes"], ["rows", "columns"])
        self.assertTrue(run("table", "chomp", "--to", 2, "--format", "csv").stdout.startswith("rows,columns,value"))

    def test_a_lone_heap_is_explained_by_its_lost_remainders(self):
        self.assertIn("just when it is a multiple of 4", run("solve", "take[1..3](21)", "--explain").stdout)
        self.assertIn("leaves 0 or 2 on division by 7", run("solve", "take[1,3,4](100)", "--explain").stdout)

    def test_calc_reads_xor_and_raised_digits(self):
        self.assertEqual(run("calc", stdin="5 xor 3\n2 x 2 XOR 1\n2²\n2⁻¹\n").stdout.split(), ["6", "2", "3", "3"])

    def test_the_lost_wythoff_pairs_need_no_grid(self):
        for flags in (["--from", 4], ["--unordered"]):
            span = ["wythoff", "--to", 30, *flags]
            start = 4 if "--from" in flags else 0
            grid = ask("table", "wythoff", "--to", 30)["values"]
            pairs = [(a, b) for a in range(start, 31) for b in range(start or a, 31)]
            lost = [[str(a), str(b)] for a, b in pairs if grid[a][b] == "0"]
            self.assertEqual(ask("table", *span, "--losing")["positions"], lost)
            counted = ask("count", *span)
            self.assertEqual((counted["losing"], counted["winning"]), (str(len(lost)), str(len(pairs) - len(lost))))
        far = ask("table", "wythoff", "--to", "10^5", "--losing", "--unordered")["positions"]
        self.assertEqual((len(far), far[-1]), (38197, ["61802", "99998"]))

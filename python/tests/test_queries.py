import base64
import doctest
import gc
import json
import os
import pickle
import random
import signal
import subprocess
import tempfile
import threading
import time
import tomllib
import unittest
from pathlib import Path
from xml.etree import ElementTree

import networkx
import nimber
import numpy as np
from nimber import Nimber

ROOT = Path(__file__).resolve().parents[2]


def command(*arguments):
    program = os.environ.get("NIMBER", ROOT / "build/nimber")
    return subprocess.run([program, *arguments], capture_output=True, text=True, timeout=60)


class Graphs(unittest.TestCase):
    def test_a_networkx_graph_is_taken_as_it_is(self):
        answer = nimber.solve("node-kayles", networkx.grid_2d_graph(3, 4))
        self.assertEqual(answer.value, nimber.solve("node-kayles(grid[3,4])").value)
        self.assertEqual((answer.read[0].vertices, answer.read[0].edges), (12, 17))
        self.assertEqual([nimber.solve("node-kayles", networkx.empty_graph(n)).value for n in range(4)], [0, 1, 0, 1])
        path = networkx.path_graph(['say "a"', "b, c", "without"])
        self.assertEqual([nimber.solve("hackenbush", path, ground).value for ground in path], [2, 0, 2])
        self.assertEqual(nimber.solve("hackenbush", networkx.MultiGraph([(0, 1), (0, 1)])).value, 0)
        self.assertEqual(nimber.solve("graph", networkx.DiGraph([(0, 1), (1, 2)]), 0).outcome, "loss")
        self.assertEqual(nimber.solve("graph", networkx.path_graph(3), 0).outcome, "draw")
        self.assertEqual(nimber.solve(nimber.graph_position("hackenbush", path) + "nim(2)").outcome, "loss")
        with self.assertRaisesRegex(nimber.InputError, "print alike"):
            nimber.solve("node-kayles", networkx.Graph([(1, "1")]))


class Solve(unittest.TestCase):
    def test_every_way_to_give_a_position(self):
        wanted = nimber.solve("nim(1,100,5)")
        for given in [(1, 100, 5), ([1, 100, 5],), ("nim", 1, 100, 5), (np.array([1, 100, 5]),), ("1 2^0*100 5",)]:
            self.assertEqual(nimber.solve(*given), wanted)
        self.assertEqual((wanted.outcome, wanted.value), ("win", 96))
        self.assertEqual(nimber.solve([]).outcome, "loss")

    def test_the_catalogue_answers_as_on_the_command_line(self):
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(ROOT)
        for game in nimber.games():
            with self.subTest(game.name):
                ours, theirs = nimber.solve(game.example), json.loads(command("solve", game.example, "--json").stdout)
                self.assertEqual((ours.outcome, ours.basis), (theirs["outcome"], theirs["basis"]))
                self.assertEqual(ours.value, theirs["value"] and int(theirs["value"]))
                self.assertEqual([move._asdict() for move in ours.moves], theirs["moves"])

    def test_ints_of_any_size(self):
        for number in (2**63 - 1, 2**63, 2**64, 10**20000):
            self.assertEqual(nimber.solve(number, 1).value, number ^ 1)
            self.assertEqual(nimber.table("nim", number, start=number - 1).values.tolist(), [number - 1, number])
        self.assertEqual(nimber.count("nim", 2**70 - 1, heaps=3).losing, 2**140)

    def test_options(self):
        self.assertEqual(nimber.solve(1, 1, misere=True).outcome, "win")
        self.assertEqual([len(nimber.solve([1] * 21, moves=most).moves) for most in (0, 10, "all")], [0, 10, 21])
        self.assertIn("nim-sum", nimber.solve(3, 4, 5, explain=True).explanation)
        self.assertEqual(nimber.count("nim", 7, heaps=2, start=1, unordered=True, mod=4).winning, 21 % 4)

    def test_quotients(self):
        for game, figures in [("0.75", ("complete", 8, 2)), ("notakto(3x3)", ("complete", 18, 4))]:
            found = nimber.quotient(game)
            self.assertEqual((found.status, found.order, found.losing), figures)

    def test_a_spent_budget_is_no_answer(self):
        answer = nimber.solve("0.6(10^12)", timeout=0.05)
        self.assertEqual((answer.outcome, answer.value), ("unknown", None))
        self.assertIn("time limit", answer.reason)
        with self.assertWarnsRegex(RuntimeWarning, "memory"):
            self.assertEqual(len(nimber.table("0.6", 10**7, memory=10**6)), 0)


class Errors(unittest.TestCase):
    def test_messages_are_those_of_the_command_line(self):
        for position in ("kayels(3)", "nim(3,", "node-kayles(@missing)", "nim(10^10^10)"):
            with self.subTest(position), self.assertRaises(nimber.InputError) as caught:
                nimber.solve(position)
            self.assertEqual(f"nimber: {caught.exception}\n", command("solve", position).stderr)

    def test_an_error_has_its_place_and_can_cross_processes(self):
        with self.assertRaises(ValueError) as caught:
            nimber.solve("nim(3) + ?")
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((type(error), error.line, error.column), (nimber.InputError, 1, 10))

    def test_bad_arguments(self):
        for kind, call in [
            (nimber.InputError, lambda: nimber.solve(-1)),
            (nimber.InputError, lambda: nimber.table("nim", -(10**30))),
            (nimber.InputError, lambda: nimber.solve(1, timeout=0)),
            (TypeError, lambda: nimber.solve(1.5)),
            (TypeError, lambda: nimber.table("nim", 1.5)),
            (TypeError, lambda: nimber.period(0.77)),
        ]:
            self.assertRaises(kind, call)


class EveryQuery(unittest.TestCase):
    def test_outcome_only(self):
        answer = nimber.solve("cram(10x11)", outcome_only=True)
        self.assertEqual((answer.outcome, answer.value, len(answer.moves)), ("win", None, 1))

    def test_every_kind_of_table(self):
        lost = nimber.table("wythoff", 7, losing=True, unordered=True)
        self.assertEqual(lost.positions.tolist(), [[0, 0], [1, 2], [3, 5], [4, 7]])
        records = nimber.table("kayles", 11, records=True)
        self.assertEqual((records.positions.tolist(), list(records)), ([0, 1, 2, 3, 5, 11], [0, 1, 2, 3, 4, 6]))
        self.assertEqual(nimber.table("nim", 1, heaps=3).values.tolist(), [0, 1, 1, 0, 1, 0, 0, 1])
        self.assertEqual(nimber.table("nim", 10**20, summary=True).sum, 10**20 * (10**20 + 1) // 2)
        self.assertIn("Losing positions", lost.plot().svg)
        self.assertRaises(nimber.InputError, nimber.table("nim", 1, heaps=3).plot)

    def test_claims_and_totals(self):
        wrong = nimber.claim("nim", heaps=2, lost="a % 2 == b % 2")
        self.assertEqual((wrong.status, wrong.counterexample, wrong.actual), ("refuted", (0, 2), "win"))
        self.assertEqual(nimber.claim(lambda n: range(n), value="n", to=50).checked_to, 50)
        self.assertEqual(nimber.count("take[1,2]", 10, where="n > 3", total="-n").total, -15)
        self.assertEqual(nimber.compare("nim", "take[1,2]", 9, outcomes=True).outcomes, ("win", "loss"))

    def test_verify(self):
        report = nimber.verify("nim", 7, heaps=3)
        self.assertEqual((report.positions, report.losing, report.mismatches), (512, 64, 0))

    def test_formula(self):
        half = "rule[for t = 1, n // 2 do move(n - t) end]"
        found = nimber.formula(half, format="dot")
        self.assertEqual((found.status, found.statement), ("proved", "lost when n + 1 is a power of 2"))
        self.assertIn("digraph", found.export)
        self.assertTrue(ElementTree.fromstring(found.plot().svg).tag.endswith("svg"))
        self.assertEqual(nimber.solve(f"{half}(2^300-1)").outcome, "loss")
        # A function cannot be read, so the same rule is only observed.
        unread = nimber.formula(lambda n: range(n - n // 2, n))
        self.assertEqual((unread.status, unread.statement), ("observed", found.statement))

    def test_survey(self):
        found = nimber.survey(["kayles", "0.6", lambda n: [n - 1] if n else []], 300, threads=2)
        self.assertEqual(
            [(line.status, line.period) for line in found.lines], [("proved", 12), ("none", None), ("observed", 2)]
        )
        self.assertEqual(nimber.survey("0.1?", 2000).proved, 6)

    def test_prove(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "take.lean")
        proof = nimber.prove("take[1,2]", path)
        self.assertEqual((proof.checked, proof.period.period, path.read_text()), (True, 3, proof.text))
        self.assertFalse(nimber.prove("nim", no_check=True).checked)

    def test_a_match(self):
        match = nimber.Match(3, 4, 5)
        self.assertEqual((len(match.moves()), match.play("take 1 from heap 1").result), (12, "nim(2,4,5)"))
        self.assertRaises(nimber.InputError, match.play, "take 9 from heap 1")
        self.assertEqual((match.undo(), match.undo(), match.position), (True, False, "nim(3,4,5)"))
        while match.reply().outcome == "win" and not match.over:
            match.play(match.moves()[0])
        self.assertEqual((match.position, match.suggest()), ("nim(0,0,0)", ("loss", None, None)))


class Tables(unittest.TestCase):
    def test_values_are_not_copied_and_outlive_the_table(self):
        table = nimber.table("kayles", 11)
        values = np.asarray(table)
        self.assertTrue(np.shares_memory(values, table.values))
        self.assertEqual((values.dtype, values.flags.owndata), (np.int32, False))
        del table
        gc.collect()
        nimber.table("nim", 11)
        self.assertEqual(values.tolist(), [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6])

    def test_two_numbers_give_a_grid(self):
        self.assertEqual(np.argwhere(nimber.table("wythoff", 4).values == 0).tolist(), [[0, 0], [1, 2], [2, 1]])

    def test_plots_are_those_of_the_command_line(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        command("table", "0.6", "--to", "99", "--plot", folder / "theirs.svg")
        table = nimber.table("0.6", 99)
        table.plot().save(folder / "ours.svg")
        self.assertEqual((folder / "ours.svg").read_text(), (folder / "theirs.svg").read_text())
        self.assertTrue(ElementTree.fromstring(table._repr_svg_()).tag.endswith("svg"))
        source = ElementTree.fromstring(table._repr_html_() + "</img>").get("src")
        self.assertEqual(base64.b64decode(source.partition(",")[2]).decode(), table.plot().svg)

    def test_differences_do_not_wrap_round(self):
        self.assertEqual(np.diff(nimber.table("kayles", 4)).tolist(), [1, 1, 1, -2])
        self.assertEqual(nimber.table("nim", 2**31, start=2**31 - 1).values.tolist(), [2**31 - 1, 2**31])


class Slips(unittest.TestCase):
    def test_a_list_may_follow_a_game(self):
        self.assertEqual(nimber.solve("kayles", [3, 4], 5).position, "kayles(3,4,5)")
        self.assertEqual(nimber.solve("nim", []).outcome, "loss")

    def test_an_answer_is_no_truth_value(self):
        self.assertRaises(TypeError, bool, nimber.solve(1, 1))

    def test_a_contest_s_counts_are_warned_of(self):
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "g.txt")
        path.write_text("3 2\n1 2\n2 3\n")
        with self.assertWarnsRegex(UserWarning, "read as an edge"):
            nimber.solve(f"node-kayles(@{path})")


class Display(unittest.TestCase):
    def test_numbers_of_any_size_can_be_shown(self):
        self.assertIn("16610 bits", repr(nimber.solve("nim", 10**5000)))
        self.assertIn("Table(", repr(nimber.table("nim", 10**5000, start=10**5000)))

    def test_what_was_asked_for_is_shown(self):
        self.assertIn("odd columns", str(nimber.solve(3, 4, 5, explain=True)))
        self.assertIn("a^2 = 1", repr(nimber.quotient("0.123")))

    def test_the_outcomes_have_their_own_period(self):
        self.assertEqual(nimber.period("take[1,3,4]").outcomes, ("proved", 0, 7, [0, 2], False))

    def test_a_function_is_compared_with_the_catalogue(self):
        found = nimber.compare(lambda n: range(max(n - 3, 0), n), "nim", 100)
        self.assertEqual((found.first_difference, found.values, found.equal_to), (4, (0, 4), 3))


class Threads(unittest.TestCase):
    def test_another_thread_runs_and_its_ctrl_c_is_honoured(self):
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        for call in (lambda: nimber.period("0.007", timeout=60), lambda: nimber.solve("cram(9x11)", timeout=60)):
            start = time.monotonic()
            threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
            self.assertRaises(KeyboardInterrupt, call)
            self.assertLess(time.monotonic() - start, 30)
        self.assertEqual(nimber.solve(1).outcome, "win")


class Nimbers(unittest.TestCase):
    def test_products_follow_the_definition(self):
        for a in range(9):
            for b in range(9):
                options = (Nimber(x) * b + Nimber(a) * y + Nimber(x) * y for x in range(a) for y in range(b))
                self.assertEqual(Nimber(a) * b, Nimber.mex(options))

    def test_field_laws_at_any_size(self):
        chance = random.Random(1)
        for bits in (8, 64, 65, 1100):
            a, b, c = (Nimber(chance.getrandbits(bits) | 1) for _ in range(3))
            self.assertEqual(a * (b + c), a * b - a * c)
            self.assertEqual((a * b / b, (a * a).sqrt(), a**-2 * a**3, 1 / a * a), (a, a, a, 1))
        self.assertRaises(ZeroDivisionError, lambda: Nimber(1) / 0)
        self.assertRaises(ValueError, lambda: Nimber(1) * -1)


class Manual(unittest.TestCase):
    def test_examples(self):
        text = (ROOT / "docs/python.md").read_text().replace("```", "\n")
        examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", "python.md", 0)
        result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
        self.assertEqual(result.failed + doctest.testmod(nimber).failed, 0)
        self.assertGreater(result.attempted, 10)

    def test_the_package_has_the_library_version(self):
        self.assertEqual(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"], nimber.__version__)

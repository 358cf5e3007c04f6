"""Lean accepts the proofs of formulas, about the rule's own moves, and rejects them once they are spoilt.

These import the built library. test_prove.py has plain Lean check a whole file.
"""

import itertools
import json
import re
import unittest

from lean_support import certificate, check, replace
from support import ask, run

TWO_BOXES = "function moves(a, b) for x = 1, b - 1 do move(x, b - x) end for x = 1, a - 1 do move(x, a - x) end end"
FIBONACCI = "function moves(heap, most) for k = 1, math.min(heap, most) do move(heap - k, 2 * k) end end"
MARK = "if n > 0 then move(n - 1) move(n // 2) end"
# Lean has its own uses for these names.
KEYWORDS = "function moves(fun, next) if fun % 3 ~= 1 and next > 1 then move(fun, math.abs(next - 3)) end end"
GAME = "/-! # The game -/"


class Accepted(unittest.TestCase):
    def accept(self, rule, *flags):
        """Returns the theorem. Lean also lists its moves from small positions, which must be those of the Lua."""
        text = certificate(f"rule[{rule}]", *flags)
        kind, position, body = re.search(r"def move : (.*?) →.*?\| (.*?), next =>(.*?)\n\n", text, re.DOTALL).groups()
        bounded = re.sub(
            r"∃ (.*?) : Nat,", lambda found: "".join(f"∃ {v} : Nat, {v} < 13 ∧ " for v in found[1].split()), body
        )
        width = kind.count("Nat")
        square = "(List.range {0})" if width == 1 else "((List.range {0}).flatMap fun a => (List.range {0}).map (a, ·))"
        done = check(
            f"{text}set_option synthInstance.maxSize 10000\n"
            f"def moved : {kind} → {kind} → Bool\n  | {position}, next => decide ({bounded}\n  )\n"
            f"#eval IO.println ({square.format(6)}.map fun p => {square.format(13)}.filter (moved p))\n"
        )
        self.assertEqual(done.returncode, 0, done.stdout)
        listed = json.loads(done.stdout.splitlines()[-1].replace("(", "[").replace(")", "]"))
        for numbers, options in zip(itertools.product(range(6), repeat=width), listed, strict=True):
            # No clause can say gcd, so this copy runs as Lua.
            answer = ask("solve", f"rule[gcd(1, 1) {rule}]({','.join(map(str, numbers))})", "--explain")
            found = [own["text"].rsplit("(")[-1][:-1] for own in answer["explanation"]["components"][0]["options"]]
            self.assertEqual(set(found), {re.sub(r"[][ ]", "", str(option)) for option in options}, numbers)
        return re.search(r"theorem loses .*? : (\w*Loses.*) :=", text)[1]

    def test_base_2(self):
        self.assertEqual(self.accept(MARK), "Loses move n ↔ n = 0 ∨ trailingZeros n % 2 = 1")

    def test_fibonacci(self):
        self.assertIn("Accepts numeration [heap, most]", self.accept(FIBONACCI))

    def test_misere_play_in_the_words_of_the_user(self):
        rule = "for k = 1, math.min(n, 3) do move(n - k) end"
        self.assertEqual(
            self.accept(rule, "--misere", "--lost", "(n + 7) % 4 == 0"), "MisereLoses move n ↔ (n + 7) % 4 = 0"
        )

    def test_names_that_lean_has_a_use_for(self):
        self.assertIn("(fun1, next1)", self.accept(KEYWORDS))

    def test_values_and_games_of_the_catalogue(self):
        for arguments in (
            ["take[1,3,4]", "--lost", "n % 7 == 0 or n % 7 == 2"],
            ["nim", "--heaps", 2, "--misere"],
            ["moore[2]", "--heaps", 3],
            ["allbut[2]", "--values"],
            ["rule[for k = 1, math.min(n, 2) do move(n - k) end]", "--values"],
        ):
            done = check(certificate(*arguments))
            self.assertEqual(done.returncode, 0, done.stdout)


class Rejected(unittest.TestCase):
    def assert_rejected(self, text, where, why):
        done = check(text)
        line, message = re.search(r"<stdin>:(\d+):\d+: error(.*?)(?=<stdin>|\Z)", done.stdout, re.DOTALL).groups()
        self.assertRegex(message, why)
        self.assertRegex(
            re.findall(r"(?m)^(?:theorem|def) (\w+)", "\n".join(text.split("\n")[: int(line) - 1]))[-1], where
        )

    def test_a_changed_automaton(self):
        text = certificate(f"rule[{FIBONACCI}]")
        whole, accepting = re.search(r"(def automaton : Automaton := [^⟩]*0x(\w+))⟩", text).groups()
        changed = whole.removesuffix(accepting) + f"{int(accepting, 16) ^ 2:x}"
        end = text.index(GAME)
        self.assert_rejected(replace(text[:end], whole, changed), r"fact\d+", "default value for parameter 'passed'")

    def test_a_certificate_offered_for_a_changed_rule(self):
        first, second = (certificate(f"rule[{rule}]") for rule in (MARK, MARK.replace("// 2", "// 3")))
        game = first[first.index(GAME) :]
        moves = [text[text.index("def move") : text.index("/-- Every move")] for text in (first, second)]
        leads = [text[text.index("theorem leads") : text.index("theorem winner")] for text in (first, second)]
        self.assert_rejected(first.replace(game, replace(replace(game, *moves), *leads)), "winner", "(?i)type mismatch")

    def test_an_order_that_some_move_does_not_lower(self):
        text = certificate(f"rule[{TWO_BOXES}]")
        self.assert_rejected(replace(text, "(a + b, max (a) (b))", "(a + b, a)"), "play_ends", "omega could not prove")


class Refused(unittest.TestCase):
    def test_a_false_claim_gets_its_counterexample_and_no_file(self):
        answer = ask("prove", f"rule[{MARK}]", "--lost", "n % 2 == 0", "--out", "/dev/full", code=1)
        self.assertEqual((answer["counterexample"], answer["file"]), (["4"], None))

    def test_a_certificate_too_large_gets_its_estimate(self):
        done = run("prove", "wythoff", "--misere", "--memory", "12M", "--no-check", "--out", "/dev/full", code=2)
        self.assertRegex(done.stderr, r"too large to check.*MiB of memory")

    def test_a_file_holds_only_the_library_that_it_needs(self):
        text = run("prove", f"rule[{TWO_BOXES}]", "--no-check", "--out", "/dev/stdout").stdout
        self.assertIn("def checkExists", text)
        self.assertNotRegex(text, "golden|popcount|MisereWins|Certificate")

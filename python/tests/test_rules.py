"""Python functions as games. These are also the tests of the library's own_game."""

import functools
import itertools
import operator
import random
import unittest
from concurrent.futures import ThreadPoolExecutor

import nimber


def kayles(n):
    for taken in (1, 2):
        for left in range(n - taken + 1):
            yield left, n - taken - left


def wythoff(a, b):
    yield from ((x, b) for x in range(a))
    yield from ((a, y) for y in range(b))
    yield from ((a - k, b - k) for k in range(1, min(a, b) + 1))


def chocolate(rows, columns):
    yield from ([(cut, columns), (rows - cut, columns)] for cut in range(1, rows))
    yield from ([(rows, cut), (rows, columns - cut)] for cut in range(1, columns))


def random_rule(seed):
    """Heaps of 0 to 11 in a random order of play, so that a move may raise a heap. It may also leave nothing."""
    chance = random.Random(seed)
    order = chance.sample(range(12), 12)
    options = {
        heap: [tuple(chance.choices(order[:rank], k=chance.randrange(3))) for _ in range(min(rank, 3))]
        for rank, heap in enumerate(order)
    }
    return lambda n: options[n]


class Rules(unittest.TestCase):
    def test_functions_match_the_catalogue(self):
        for function, name, to in [(kayles, "kayles", 90), (wythoff, "wythoff", 12)]:
            self.assertEqual(nimber.table(function, to).values.tolist(), nimber.table(name, to).values.tolist())
            self.assertEqual(nimber.count(function, to, heaps=2).losing, nimber.count(name, to, heaps=2).losing)

    def test_random_rules_match_plain_play(self):
        for seed, misere in itertools.product(range(12), (False, True)):
            moves = random_rule(seed)

            def after(heaps, moves=moves):
                return [
                    tuple(sorted(heaps[:i] + left + heaps[i + 1 :])) for i, n in enumerate(heaps) for left in moves(n)
                ]

            @functools.cache
            def wins(heaps, after=after, misere=misere):
                return any(not wins(left) for left in after(heaps)) if after(heaps) else misere

            for heaps in [(n,) for n in range(12)] + [(3, 3), (1, 7), (4, 9)]:
                with self.subTest(seed=seed, misere=misere, heaps=heaps):
                    answer = nimber.solve(moves, *heaps, misere=misere, moves="all")
                    self.assertEqual(answer.outcome, "win" if wins(heaps) else "loss")
                    self.assertEqual(bool(answer.moves), any(not wins(left) for left in after(heaps)))
                    for move in answer.moves:
                        self.assertEqual(nimber.solve(move.result, rules=[moves], misere=misere).outcome, "loss")

    def test_sums_with_splits_of_several_numbers(self):
        bar, pins = nimber.rule(chocolate), nimber.rule(kayles)
        answer = nimber.solve("nim(8)" + bar(3, 4) + pins(11) + pins(3))
        self.assertEqual(answer.position, "nim(8) + chocolate(3,4) + my-kayles(11,3)")
        self.assertEqual(answer.value, functools.reduce(operator.xor, [8, (3 * 4 - 1) % 2, 6, 3]))

    def test_any_count_of_numbers(self):
        def queue(*heaps):
            if heaps:
                yield heaps[1:]
                yield from ((left, *heaps[1:]) for left in range(1, heaps[0]))

        outcomes = [nimber.solve(queue, *heaps).outcome for heaps in [(), (1,), (1, 1), (1, 5, 1), (2, 9)]]
        self.assertEqual(outcomes, ["loss", "win", "loss", "loss", "win"])

    def test_only_the_heaps_that_can_arise_are_valued(self):
        self.assertEqual(nimber.solve(lambda n: [n // 2] if n else [], 2**200).value, 1)

    def test_a_period_is_only_observed(self):
        found = nimber.period(kayles, 200)
        self.assertEqual((found.status, found.preperiod, found.period), ("observed", 71, 12))

    def test_a_function_s_quotient_is_partial(self):
        ours, theirs = nimber.quotient(kayles, 9), nimber.quotient("kayles", 9)
        self.assertEqual((ours.status, ours.order, ours.heaps), ("partial", theirs.order, theirs.heaps))

    def test_endless_play_is_a_draw(self):
        for misere in (False, True):
            for heaps in [(5,), (5, 5)]:
                self.assertEqual(nimber.solve(lambda n: [(n + 1) % 7], *heaps, misere=misere).outcome, "draw")
        self.assertEqual(list(nimber.table(lambda n: [[], [0], [2], [3, 0]][n], 3)), [0, 1, "draw", "inf"])

    def test_the_function_s_own_exception_comes_through(self):
        self.assertRaises(ZeroDivisionError, nimber.table, lambda n: [1 // (n - 3)] if n == 3 else [], 9)

    def test_faulty_options_are_refused(self):
        for cause, function, numbers in [
            (r"my-rule\(0\).*found -1", lambda n: [n - 1], [2]),
            ("expected 2 numbers, but found 3", lambda a, b: [(0, 0, 0)], [1, 1]),
            ("expected 2 numbers, but found 1", wythoff, [1]),
            ("tuple", lambda a, b: [0], [1, 1]),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(nimber.InputError, cause):
                nimber.solve(function, *numbers)

    def test_names_cannot_clash(self):
        with self.assertRaisesRegex(nimber.InputError, "two games"):
            nimber.solve(nimber.rule(kayles, "a")(1) + nimber.rule(wythoff, "a")(1, 1))
        with self.assertRaisesRegex(nimber.InputError, "cannot be called"):
            nimber.solve(nimber.rule(kayles, "Nim")(1))

    def test_threads(self):
        with ThreadPoolExecutor(3) as pool:
            values = list(pool.map(lambda n: nimber.solve(kayles, n).value, range(12)))
        self.assertEqual(values, nimber.table("kayles", 11).values.tolist())

"""Every field of every query is in every front end, and does the same there."""

import inspect
import json
import sys
import unittest
from pathlib import Path

from support import NIMBER, ask, run
from test_serve import serving

sys.path.append(str(Path(NIMBER).parent / "python"))
import nimber  # noqa: E402

QUERIES = json.loads(run("--generate", "queries").stdout)
# A terminal has `play` for the first three, and Python has Match and Nimber.
NO_COMMAND = {"view", "move", "reply", "selfplay"}
NO_FUNCTION = NO_COMMAND | {"calc"}
OPERANDS = {"game": "kayles", "position": "3 4", "first": "kayles", "second": "nim", "expression": "2*3", "move": "1 1"}


class FrontEnds(unittest.TestCase):
    def test_the_command_has_a_flag_for_each(self):
        for name in QUERIES.keys() - NO_COMMAND:
            usage = run(name, "--help").stdout
            for field in QUERIES[name]["fields"]:
                self.assertIn(
                    f"  --{field['name'].replace('_', '-')} " if field["help"] else field["name"].upper(), usage
                )

    def test_python_has_a_keyword_for_each(self):
        for name in QUERIES.keys() - NO_FUNCTION:
            keywords = inspect.signature(getattr(nimber, name)).parameters
            for field in QUERIES[name]["fields"]:
                self.assertIn({"from": "start"}.get(field["name"], field["name"]), keywords, name)

    def test_http_reads_each_that_runs_no_program(self):
        with serving() as server:
            for name, query in QUERIES.items():
                needed = (field["name"] for field in query["fields"] if field["required"])
                request = {
                    each: OPERANDS.get(each, ["0.77"] if each == "patterns" else 200 if name == "prove" else 3)
                    for each in needed
                }
                claim = {"lost": "n == 0"} if name == "claim" else {}
                self.assertEqual(server.post(name, request | claim)[0], 200, name)
                for field in query["fields"]:
                    with self.subTest(query=name, field=field["name"]):
                        status, answer = server.post(name, request | {field["name"]: {}})
                        self.assertEqual(status, 200 if field["local"] else 400)
                        self.assertTrue(field["local"] or f'"{field["name"]}"' in answer["error"])

    def test_http_surveys_and_writes_proofs_but_runs_no_lean(self):
        with serving() as server:
            lines = server.post("survey", {"patterns": ["kayles", "0.07"], "to": 500})[1]["lines"]
            proof = server.post("prove", {"game": "nim", "lean": "/bin/true"})[1]
        self.assertEqual(
            [line["period"] for line in lines], [ask("period", game)["period"] for game in ("kayles", "0.07")]
        )
        self.assertEqual((proof["checked"], proof["lean"], "theorem" in proof["text"]), (False, None, True))

    def test_a_rule_that_never_loads_is_undecided_everywhere(self):
        game = "rule[while true do end function moves(n) end]"
        self.assertIn("time limit", run("period", game, "--timeout", 0.05, code=3).stderr)
        self.assertRaisesRegex(nimber.Undecided, "time limit", nimber.period, game, timeout=0.05)
        with serving("--timeout", "0.05") as server:
            status, answer = server.post("period", {"game": game})
        self.assertEqual((status, answer["undecided"]), (422, True))

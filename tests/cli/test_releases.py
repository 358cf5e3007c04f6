"""Programs that were written against a release get what they got then."""

import json
import re
import sys
import unittest
from pathlib import Path

from support import NIMBER, ROOT

sys.path.append(str(ROOT / "tests/release"))
from record import replay  # noqa: E402

# A refusal that has since become an answer: a rule may have cycles.
LIFTED = {"nimber solve 'rule[if n > 0 then move(n % 3 + 1) end](5)'": {"exit": 0}}
CATALOGUE = r"(?<=Expected )nim, .*(?=, or a code)"


def as_then(now, then):
    """`now`, less the fields, the lines and the games that it has gained."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list):
        kept = [item for item in now if item in then] if len(now) > len(then) and isinstance(now[0], str) else now
        return [as_then(new, old) for new, old in zip(kept, then, strict=False)] + kept[len(then) :]
    if isinstance(now, str) and isinstance(then, str) and (games := re.search(CATALOGUE, then)):
        kept = games[0].split(", ")
        return re.sub(CATALOGUE, lambda found: ", ".join(as_then(found[0].split(", "), kept)), now)
    return now


class Releases(unittest.TestCase):
    def test_each_is_kept(self):
        self.maxDiff = None
        folders = sorted(path.parent for path in (ROOT / "tests/release").glob("*/recorded.json"))
        self.assertTrue(folders)
        for folder in folders:
            found = replay(folder, Path(NIMBER).parent)
            for name, then in json.loads((folder / "recorded.json").read_text(encoding="utf-8")).items():
                with self.subTest(release=folder.name, program=name):
                    self.assertEqual(as_then(found[name], then), then | LIFTED.get(name, {}))

    def test_a_lost_field_or_line_would_be_seen(self):
        then = {"lines": ["a", "b"], "answer": {"value": "2", "moves": [{"text": "x"}]}}
        self.assertEqual(as_then({"lines": ["a", "new", "b"], "answer": then["answer"] | {"new": 1}}, then), then)
        for change in (
            {"lines": ["b", "new", "a"]},
            {"answer": {"value": "2"}},
            {"answer": {"value": "2", "moves": []}},
        ):
            self.assertNotEqual(as_then(then | change, then), then)

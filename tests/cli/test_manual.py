"""Runs the manual's `sh` blocks, with a shorter time or a free port where they need one, and checks its quotations."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from lean_support import lean_path
from support import NIMBER, OPEN_MPI_SETTINGS, ROOT, blocks


class Manual(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = os.environ | {"PATH": f"{Path(NIMBER).parent}:{os.environ['PATH']}"}

    def start(self, script, folder=None):
        process = subprocess.Popen(
            ["bash", "-ec", script],
            cwd=folder or self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def shell(self, script, folder=None, code=0):
        process = self.start(script, folder)
        output = process.communicate(timeout=300)[0]
        self.assertEqual(process.returncode, code, script)
        return output

    def test_every_sh_block_has_a_test_here(self):
        pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
        counts = {page.stem: len(found) for page in pages if (found := blocks(page, "sh"))}
        self.assertEqual(
            counts,
            {"README": 1, "boards": 1, "library": 1, "long-runs": 1, "page": 2, "proofs": 1, "python": 1, "survey": 2},
        )

    def test_readme(self):
        solve, test = blocks("README.md", "sh")[0].splitlines()
        self.assertIn("take 2 from heap 1", self.shell(solve, ROOT))
        self.assertIn(test.split()[0], (ROOT / ".ci/run").read_text())

    def test_boards(self):
        answers = self.shell(blocks("docs/boards.md", "sh")[0]).splitlines()
        self.assertEqual(len(answers), 11117)  # The connected graphs on 8 vertices.
        self.assertEqual({json.loads(answer)["outcome"] for answer in answers}, {"win", "loss"})

    def test_library(self):
        (self.folder / "build").symlink_to(Path(NIMBER).parent)
        self.environment["DESTDIR"] = str(self.folder / "root")
        install, package = (line.partition("#")[0] for line in blocks("docs/library.md", "sh")[0].splitlines())
        self.shell(install.removeprefix("sudo "))
        self.assertIn("wins", self.shell("root/usr/local/bin/nimber solve 1"))
        self.shell(f"{package} -B {self.folder}")
        self.assertIn("libgmp", self.shell("dpkg-deb --field nimber_*.deb Depends"))

    def test_long_runs(self):
        process = self.start("exec " + blocks("docs/long-runs.md", "sh")[0])
        while not (self.folder / "officers.ck").exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(60), 130)

    def test_page(self):
        serving, (request,) = (block.splitlines() for block in blocks("docs/page.md", "sh"))
        for line in serving:
            server = self.start(f"exec {line.partition('#')[0]} --port 0", ROOT)
            port = re.search(r":(\d+)/", server.stdout.readline())[1]
            answer = self.shell(request.replace("8642", port) + " --silent --noproxy '*'")
            self.assertEqual(json.loads(answer)["value"], "2")

    def test_proofs(self):
        self.environment["PATH"] = f"{lean_path().parent}:{self.environment['PATH']}"
        output = self.shell(blocks("docs/proofs.md", "sh")[0])
        self.assertIn("Checked by Lean", output)
        self.assertIn("'Nimber.Game.winner' depends on axioms", output)
        self.shell(f"""nimber prove 'rule[@"{ROOT}/examples/two-boxes.lua"]' --out boxes.lean --no-check""")
        files = (self.folder / name for name in ("kayles.lean", "boxes.lean"))
        proof = " ".join("".join(file.read_text(encoding="utf-8") for file in files).split())
        quoted = [part for block in blocks("docs/proofs.md", "lean") for part in block.split("\n\n")]
        self.assertGreater(len(quoted), 4)
        for part in quoted:
            self.assertIn(" ".join(part.split()), proof)

    # scripts/check_packages.py runs pip, which compiles everything again.
    def test_python_names_the_packages_that_the_build_needs(self):
        named = set(re.findall(r"lib[\w.+-]+-dev", blocks("docs/python.md", "sh")[0]))
        needed = set(
            re.findall(r"lib[\w.+-]+-dev", self.shell('source scripts/setup.sh; echo "${build_packages[@]}"', ROOT))
        )
        self.assertEqual(named, needed - {"libcli11-dev", "libmicrohttpd-dev"})

    def test_survey(self):
        under_mpi, job = blocks("docs/survey.md", "sh")
        self.environment |= {"SLURM_CPUS_PER_TASK": "2"} | dict.fromkeys(OPEN_MPI_SETTINGS, "1")
        stand_in = 'srun() { shift; "$@"; }\n'
        for script in (under_mpi.strip() + " --timeout 2", stand_in + job.replace("710m", "1")):
            self.assertIn("4096 games", self.shell(script, code=3))
        self.assertTrue((self.folder / "four-digits.jsonl").exists())

    def test_the_lua_rule_is_the_shipped_one(self):
        (rule,) = blocks("docs/own-rules.md", "lua")
        self.assertIn(rule, (ROOT / "examples/at-most-half.lua").read_text())

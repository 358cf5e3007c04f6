"""nimber prove, with the real Lean and with stand-ins that misbehave."""

import os
import pty
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from lean_support import STANDARD_AXIOMS, lean_path
from support import NIMBER, ask, run

SOLUTION = ["Nimber.Game.heap_value", "Nimber.Game.winner", "Nimber.Game.least"]


class InFolder(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.out = self.home / "out" / "proof.lean"
        self.out.parent.mkdir()

    def assert_nothing_written(self):
        self.assertEqual(list(self.out.parent.iterdir()), [])


class RealLean(InFolder):
    def prove(self, game):
        environment = {**os.environ, "PATH": f"{lean_path().parent}{os.pathsep}{os.environ['PATH']}"}
        answer = ask("prove", game, "--out", self.out, env=environment)
        self.assertIs(answer["checked"], True)
        self.assertIn("propext", answer["axioms"])
        self.assertLessEqual(set(answer["axioms"]), STANDARD_AXIOMS)
        self.assertNotRegex(self.out.read_text(encoding="utf-8"), r"(?m)^import|sorry|native_decide")
        return answer["theorems"]

    def test_heap_games(self):
        # The manual's example is Kayles. 0.44 has two splitting digits.
        for game in ("take[2,5,7]", "0.44"):
            with self.subTest(game):
                self.assertEqual(self.prove(game), SOLUTION)

    def test_a_rule(self):
        theorems = self.prove("rule[for k = 1, n // 2 do move(n - k) end]")
        self.assertEqual(theorems, [f"Nimber.Game.{name}" for name in ("play_ends", "loses", "wins")])

    def test_nim(self):
        self.assertLessEqual({"Nimber.bouton", "Nimber.misere_nim"}, set(self.prove("nim")))

    def test_wythoff(self):
        self.assertIn("Nimber.wythoff", self.prove("wythoff"))


class Refusals(InFolder):
    def test_no_proved_period(self):
        answer = ask("prove", "officers", "--to", 2000, "--out", self.out, code=3)
        self.assertEqual((answer["checked"], answer["theorems"], answer["file"]), (False, [], None))
        self.assertIn("no period was proved", answer["reason"])
        self.assert_nothing_written()

    def test_games_that_the_library_does_not_cover(self):
        for game in (
            "grundy",
            "lasker",
            "0.3F",
            "0.7!7",
            "take[squares]",
            "take[powers(2)]",
            "cram",
            "chomp",
        ):
            self.assertIn("covers only", run("prove", game, "--out", self.out, code=3).stdout, game)
        self.assert_nothing_written()

    def test_too_large_with_its_size(self):
        for arguments, size in (
            (["take[1..10^30]"], "more than 1" + "0" * 30 + " heaps"),
            (["take[1..2*10^7]"], "60000004 heaps"),
            (["take[1..30000]"], r"90004 heaps in about .* KiB, and Lean would need about \d+ minutes"),
            (["take[3000..6000]", "--memory", "8M"], r"MiB of memory.*the memory limit, 8 MiB"),
        ):
            message = run("prove", *arguments, "--out", self.out, code=2).stderr
            self.assertRegex(message, f"too large to check.*{size}")
        self.assert_nothing_written()

    def test_bad_arguments(self):
        self.assertIn("--out", run("prove", "kayles", code=2).stderr)
        self.assertIn("--lean", run("prove", "kayles", "--out", self.out, "--lean", self.home, code=2).stderr)
        self.assertIn("both", run("prove", "kayles", "--out", self.out, "--lean", "sh", "--no-check", code=2).stderr)
        self.assertIn("cannot write", run("prove", "kayles", "--out", self.home / "no" / "x.lean", code=1).stderr)
        run("prove", "kayles\naxiom bad : False", "--out", self.out, code=2)
        self.assert_nothing_written()


class StandInLean(InFolder):
    def lean(self, body, version="4.33.0"):
        """Puts a script named lean on an otherwise empty PATH, and returns that environment."""
        script = self.home / "lean"
        script.write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo "Lean (version {version}, x)" && exit\n{body}\n')
        script.chmod(0o755)
        return {"PATH": str(self.home), "HOME": str(self.home)}

    def slow_lean(self):
        return self.lean(f'echo $$ > "{self.home}/id"; echo checked part 3 of 40; exec /bin/sleep 60')

    def lean_id(self):
        note = self.home / "id"
        deadline = time.monotonic() + 30
        while not (note.exists() and note.read_text().strip()):
            self.assertLess(time.monotonic(), deadline, "Lean was never started")
            time.sleep(0.01)
        return int(note.read_text())

    def test_without_lean_the_file_is_written_and_called_unchecked(self):
        environment = {"PATH": str(self.home), "HOME": str(self.home)}
        self.assertRegex(run("prove", "kayles", "--out", self.out, env=environment).stdout, "unchecked.*get-lean")
        self.assertIn("theorem winner", self.out.read_text(encoding="utf-8"))
        answer = ask("prove", "kayles", "--out", self.out, env=environment)
        self.assertEqual((answer["checked"], answer["theorems"], answer["axioms"]), (False, SOLUTION, None))

    def test_another_version_is_not_run(self):
        answer = ask("prove", "nim", "--out", self.out, env=self.lean("exit 1", version="4.3.0"))
        self.assertIs(answer["checked"], False)
        self.assertIn("is not that version", answer["reason"])

    def test_lean_is_given_the_very_text_that_is_written(self):
        reports = "".join(f"echo \"'{name}' depends on axioms: [propext,\n Quot.sound]\"\n" for name in SOLUTION)
        environment = self.lean(f'/bin/cat > "{self.home}/seen"\n{reports}')
        self.assertEqual(ask("prove", "0.45", "--out", self.out, env=environment)["axioms"], ["Quot.sound", "propext"])
        self.assertEqual((self.home / "seen").read_bytes(), self.out.read_bytes())

    def test_anything_short_of_a_clean_report_fails_and_keeps_the_old_file(self):
        self.out.write_text("old")
        for body, message in (
            ("echo 'error: no'; exit 1", r"(?s)exit status 1.*error: no"),
            ("kill -9 $$", "killed by signal 9"),
            ("exit 0", "did not report on"),
            (f"echo \"'{SOLUTION[0]}' depends on axioms: [propext, sorryAx]\"", "rests on sorryAx"),
        ):
            self.assertRegex(run("prove", "kayles", "--out", self.out, env=self.lean(body), code=1).stderr, message)
        self.assertEqual([path.read_text() for path in self.out.parent.iterdir()], ["old"])

    def test_the_timeout_stops_lean_and_keeps_the_file(self):
        answer = ask("prove", "kayles", "--out", self.out, "--timeout", 1, env=self.slow_lean(), code=3)
        self.assertIn("while Lean was checking", answer["reason"])
        self.assertRaises(ProcessLookupError, os.kill, self.lean_id(), 0)
        self.assertIs(answer["checked"], False)
        self.assertIn("theorem winner", self.out.read_text(encoding="utf-8"))

    def test_progress_shows_on_a_terminal_and_ctrl_c_stops_lean(self):
        terminal, stderr = pty.openpty()
        self.addCleanup(os.close, terminal)
        command = [NIMBER, "prove", "kayles", "--out", self.out]
        with subprocess.Popen(command, env=self.slow_lean(), stderr=stderr) as process:
            os.close(stderr)
            shown = b""
            while b"3 Lean-checked parts of 40" not in shown:
                shown += os.read(terminal, 1000)
            lean = self.lean_id()
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(timeout=10), 130)
        self.assertRaises(ProcessLookupError, os.kill, lean, 0)
        self.assert_nothing_written()

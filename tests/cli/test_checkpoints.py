"""Runs that are killed, and files that are damaged, shared or cannot be written."""

import json
import os
import random
import resource
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support import NIMBER, ROOT, ask, run

FIXTURES = ROOT / "tests/fixtures"
TOTALS = ("to", "last", "max", "sum", "zeros")


def totals(*arguments, **options):
    answer = ask("table", *arguments, "--summary", **options)
    return [int(answer[field]) for field in TOTALS]


def cpu_seconds(process):
    user_ticks = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11]
    return int(user_ticks) / os.sysconf("SC_CLK_TCK")


class Checkpoints(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.file = self.folder / "run.ck"

    def start(self, game, *flags, launcher=()):
        """An endless run, once it has saved more than the file held."""
        process = self.saving([*launcher, NIMBER, "table", game, "--to", "2^31", "--summary", *flags])
        self.assertIsNone(process.poll())
        return process

    def saving(self, command):
        """Waits until the command has saved, or ended."""
        before = self.file.stat().st_ino if self.file.exists() else None
        command = [*command, "--checkpoint", self.file]
        process = self.enterContext(subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        self.addCleanup(process.kill)
        while process.poll() is None and (not self.file.exists() or self.file.stat().st_ino == before):
            time.sleep(0.002)
        return process

    def held(self, game, *flags):
        """The totals of all that the file holds, with no time to compute more."""
        done = run("table", game, "--to", "2^31", "--summary", "--json", "--timeout", "1e-9",
                   "--checkpoint", self.file, *flags, code=3)  # fmt: skip
        return [int(json.loads(done.stdout)[field]) for field in TOTALS]

    def test_kills_at_random_moments_lose_no_saved_work_and_change_no_value(self):
        chance = random.Random(8)
        for game, flags in (("0.6", []), ("0.106", ["--memory", "4M"]), ("take[squares]", [])):
            self.file.unlink(missing_ok=True)
            reached = 0
            for kind in (signal.SIGKILL, signal.SIGTERM, signal.SIGKILL, signal.SIGINT, signal.SIGHUP):
                process = self.start(game, "--checkpoint-every", "1ms", *flags)
                time.sleep(chance.uniform(0, 0.05))
                process.send_signal(kind)
                self.assertEqual(process.wait(60), -kind if kind == signal.SIGKILL else 130)
                found = self.held(game, *flags)
                self.assertGreater(found[0], reached)
                reached = found[0]
            self.assertEqual(found, totals(game, "--to", reached))
            self.assertEqual(list(self.folder.iterdir()), [self.file])

    def test_a_search_killed_at_random_moments_resumes_to_the_same_answer(self):
        chance = random.Random(9)
        search = ("solve", "cram(3x14)", "--moves", "0", "--timeout", "none")
        for turn, kind in enumerate((signal.SIGKILL, signal.SIGTERM, signal.SIGKILL, signal.SIGINT, signal.SIGKILL)):
            process = self.saving([NIMBER, *search, "--checkpoint-every", "1ms", "--threads", str(1 + turn % 2)])
            time.sleep(chance.uniform(0, 0.02))
            process.send_signal(kind)
            # On a busy machine, the search may have ended first.
            self.assertIn(ended := process.wait(60), (0, -kind if kind == signal.SIGKILL else 130))
            if ended == 0:
                break
        self.assertEqual(ask(*search, "--checkpoint", self.file)["value"], "3")
        self.assertEqual(list(self.folder.iterdir()), [self.file])

        whole = self.file.read_bytes()
        self.assertIn("another game, cram(", run("period", "0.6", "--checkpoint", self.file, code=2).stderr)
        for flag in ("--misere", "--batch"):
            self.assertIn("checkpoint", run(*search, flag, "--checkpoint", self.file, code=2).stderr)
        self.assertEqual(self.file.read_bytes(), whole)
        self.file.write_bytes(damaged := whole[:2000] + bytes([whole[2000] ^ 1]) + whole[2001:])
        self.assertIn("checksum", run(*search, "--checkpoint", self.file, code=2).stderr)
        self.assertEqual(self.file.read_bytes(), damaged)

    def test_nohup_keeps_a_run_going(self):
        process = self.start("0.6", "--checkpoint-every", "1ms", launcher=["nohup"])
        process.send_signal(signal.SIGHUP)
        hung_up_at = cpu_seconds(process)
        while process.poll() is None and cpu_seconds(process) < hung_up_at + 0.2:
            time.sleep(0.01)
        self.assertIsNone(process.poll())

    def test_a_signal_saves_the_work_since_the_last_save(self):
        for kind in (signal.SIGTERM, signal.SIGHUP):
            self.file.unlink(missing_ok=True)
            self.assert_saves_on(kind)

    def assert_saves_on(self, kind):
        process = self.start("0.6")
        size = self.file.stat().st_size
        # By its own clock, as it may still be waiting for the disk.
        saved_at = cpu_seconds(process)
        while cpu_seconds(process) < saved_at + 0.2:
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        process.send_signal(kind)
        self.assertEqual(process.wait(60), 130)
        self.assertGreater(self.file.stat().st_size, size)

    def test_two_runs_cannot_share_a_file(self):
        self.start("0.6", "--checkpoint-every", "10ms")
        (self.folder / "link").symlink_to(self.file)
        for name in (self.file, self.folder / "link"):
            self.assertIn("in use by another run", run("period", "0.6", "--checkpoint", name, code=2).stderr)

    def test_a_refused_file_is_left_as_it_was(self):
        totals("0.6", "--to", 3000, "--checkpoint", self.file)
        whole = self.file.read_bytes()
        flipped = whole[:2000] + bytes([whole[2000] ^ 1]) + whole[2001:]
        cases = [("0.6", flipped, "checksum"), ("0.6", whole[:1000], "cut short"), ("0.6", b"", "empty")]
        cases += [("0.6", b"heap,value\n0,0\n", "not a checkpoint"), ("0.16", whole, "another game, 0.6,")]
        for game, content, cause in cases:
            self.file.write_bytes(content)
            self.assertIn(cause, run("period", game, "--checkpoint", self.file, code=2).stderr)
            self.assertEqual(self.file.read_bytes(), content)
        self.assertIn("not a plain file", run("period", "0.6", "--checkpoint", self.folder, code=2).stderr)
        self.assertIn("cannot write", run("period", "0.6", "--checkpoint", self.folder / "no/file", code=1).stderr)

    def test_a_failed_write_keeps_the_earlier_checkpoint_and_the_answer(self):
        totals("0.6", "--to", 3000, "--checkpoint", self.file)
        before = self.file.read_bytes()

        def little_room():
            resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

        found = totals("0.6", "--to", 9000, "--checkpoint", self.file, code=1, preexec_fn=little_room)
        self.assertEqual(found, totals("0.6", "--to", 9000))
        self.assertEqual(self.file.read_bytes(), before)
        self.assertEqual(list(self.folder.iterdir()), [self.file])

    def test_files_of_format_1_open(self):
        for name, game, least in (("table", "0.6", 2000), ("window", "0.106", 1_000_000)):
            shutil.copy(FIXTURES / f"checkpoint-1-{name}.bin", self.file)
            self.assertGreaterEqual(self.held(game)[0], least)
            further = (game, "--to", 2 * least)
            self.assertEqual(totals(*further, "--checkpoint", self.file), totals(*further))

    def test_a_period_is_proved_in_less_memory_than_its_table(self):
        found = ask("period", "0.354", "--memory", "6M", "--timeout", "none")
        self.assertEqual((found["status"], found["preperiod"], found["period"]), ("proved", "10061916", "1180"))

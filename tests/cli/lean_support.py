"""Runs Lean against the built library in proofs/."""

import fcntl
import functools
import subprocess
import sys

from support import ROOT, run

sys.path.append(str(ROOT / "scripts"))
import theorems

PROOFS = theorems.PROOFS
STANDARD_AXIOMS = {"propext", "Quot.sound", "Classical.choice"}
START = "/-! # The certificate -/"


@functools.cache
def lean_path():
    """Installs Lean if it must. Test files run side by side, so they take turns."""
    with (PROOFS / "lean-toolchain").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return theorems.lean_directory() / "lean"


@functools.cache
def build_library():
    lean_path()
    with (PROOFS / "lakefile.toml").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        theorems.lake("build")


def run_lean(*arguments, stdin):
    """The finished process, which could import the library."""
    build_library()
    command = [lean_path().with_name("lake"), "env", "lean", *arguments]
    return subprocess.run(command, cwd=PROOFS, input=stdin, capture_output=True, encoding="utf-8", timeout=300)


def certificate(game, *flags):
    text = run("prove", game, *flags, "--no-check", "--out", "/dev/stdout").stdout
    return text[text.index(START) : text.index("#print axioms")]


def check(text):
    return run_lean("--stdin", stdin="import Nimber\n" + text)


def replace(text, old, new):
    assert old in text, old
    return text.replace(old, new)

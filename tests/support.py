"""Helpers that tests share."""

import io
import os
import signal
import subprocess
import sys
from contextlib import chdir
from unittest import mock

import pytest

from gokin.cli.main import run


def require(available, reason):
    """Skip for want of something that a user's machine may lack. CI has it all, so there this fails."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def heed_ctrl_c():
    """For a child process. Under a pytest in the background, it would inherit that SIGINT is ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def run_gokin(*arguments, status=0, stdin=None, cwd=None):
    """Run the command in this process, and check its exit status."""
    given = io.TextIOWrapper(io.BytesIO((stdin or "").encode()), "utf-8")
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with chdir(cwd or "."), mock.patch.multiple(sys, stdin=given, stdout=out, stderr=err):
        code = run([str(argument) for argument in arguments])
    done = subprocess.CompletedProcess(
        arguments, code, *(one.buffer.getvalue().decode() for one in (out, err))
    )
    assert done.returncode == status, done.stderr
    return done


def spawn_gokin(*arguments, status=0, stdin=None, cwd=None):
    """Like `run_gokin`, in a process of its own."""
    command = [sys.executable, "-m", "gokin", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd, timeout=600)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done

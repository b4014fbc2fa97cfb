"""Helpers that tests share."""

import os
import subprocess
import sys

import pytest


def require(available, reason):
    """Skip for want of something that a user's machine may lack. CI has it all, so there this fails."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def run_gokin(*arguments, status=0, stdin=None, cwd=None):
    """Run the real command in a process of its own, and check its exit status."""
    command = [sys.executable, "-m", "gokin", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd, timeout=600)
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done

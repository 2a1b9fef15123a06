"""Installed outside the checkout, with no extras, the command works."""

import subprocess
import sys
from pathlib import Path

import pytest

from conftest import shared_file

ROOT = Path(__file__).resolve().parents[1]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("origin", [wheel, git_url])
def test_a_plain_install_mines_groceries(tmp_path, origin):
    groceries = shared_file("groceries_long.csv")
    programs = tmp_path / "environment" / "bin"
    run(sys.executable, "-m", "venv", "--without-pip", programs.parent)
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    run(*pip, "install", "--no-compile", origin(tmp_path))
    settings = "--basket basket --item item --min-support 0.005 --min-confidence 0.5"
    printed = run(programs / "assoc-rules", "mine", groceries, *settings.split(), cwd=tmp_path)
    assert "120 with at least 50% confidence" in printed

"""Installed outside the checkout, with no extras, the command works."""

import subprocess
import sys
from importlib.metadata import distributions

import pytest

from assoc_orchestrator import AssocError, mine
from support.project import LACKS_DBT, ROOT, shared_file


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


def test_dbt_is_installed_only_where_it_runs():
    # Importing would not tell, since the folder tests/dbt passes for a package.
    assert (not any(distributions(name="dbt-core"))) == LACKS_DBT


def test_on_a_python_without_dbt_a_profile_gets_a_sentence(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "version_info", max(sys.version_info, (3, 15)))
    with pytest.raises(AssocError, match=r"needs dbt, .* under Python 3\.14"):
        mine("lines", dbt_project=tmp_path)

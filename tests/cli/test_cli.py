"""The command line: its terminal output, its mistakes and Ctrl-C."""

import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from assoc_orchestrator import __version__
from support.command import COMMAND, assoc_rules, refusal
from support.project import ROOT

COLUMNS = ["--basket", "order", "--item", "product"]


@pytest.fixture(autouse=True)
def orders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "orders.csv").write_text("order,product\n1,jam\n1,tea\n2,jam\n2,tea\n3,jam\n,tea\n")


def test_it_prints_a_summary_and_the_top_rules():
    done = assoc_rules("mine", "orders.csv", *COLUMNS)
    assert "6 rows of orders.csv: 3 baskets, 2 items" in done.stdout
    assert "1 row without a basket" in done.stdout
    assert "{tea} => {jam}" in done.stdout
    assert done.stderr == ""


def test_a_terminal_sees_progress_per_level():
    reader, terminal = pty.openpty()
    subprocess.run([*COMMAND, "mine", "orders.csv", *COLUMNS], stderr=terminal, check=True)
    shown = " ".join(os.read(reader, 65536).decode().split())
    assert "Size 2 1 candidates 1 frequent" in shown


def test_no_rules_is_a_success_with_advice():
    done = assoc_rules("mine", "orders.csv", *COLUMNS, "--min-count", "3")
    assert "lower --min-count to 2" in done.stdout


def test_shown_sql_is_what_ran():
    done = assoc_rules("mine", "orders.csv", *COLUMNS, "--show-sql")
    connection = duckdb.connect()
    for statement in connection.extract_statements(done.stderr):
        rows = connection.execute(statement).fetchall()
    assert {row[-1] for row in rows} == {"{tea} => {jam}", "{jam} => {tea}"}


def test_items_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "odd.csv").write_text("order,product\n1,\x1b[2J\n1,[bold]\n2,\x1b[2J\n2,[bold]\n")
    assert r"{[bold]} => {\x1b[2J}" in assoc_rules("mine", "odd.csv", *COLUMNS).stdout


def test_it_tells_its_version():
    assert assoc_rules("--version").stdout == f"assoc-rules, version {__version__}\n"


def test_the_manuals_line_makes_bash_complete():
    page = (ROOT / "docs" / "cli.md").read_text("utf-8")
    script = (
        page.split("| bash | `")[1].split("`")[0]
        + """
        completer=$(complete -p assoc-rules | sed 's/.*-F //; s/ .*//')
        tab() { COMP_WORDS=(assoc-rules "$@"); COMP_CWORD=$#; $completer assoc-rules; }
        tab seq; tab mine --min-su; tab mine --format pa; tab mine --shape one
        echo "${COMPREPLY[*]}"
        compopt() { echo "$2"; }
        tab mine ord
    """
    )
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    shown = subprocess.check_output(["bash", "-c", script], env=os.environ | {"PATH": path})
    # The last one is bash's name for its own completion of file names.
    assert shown.decode().split() == ["sequences", "--min-support", "parquet", "onehot", "default"]


def test_help_has_examples():
    assert "assoc-rules mine orders.csv --basket" in assoc_rules("mine", "--help").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv", *COLUMNS], "missing.csv"),
        (["missing.duckdb", *COLUMNS], "There is no file missing.duckdb"),
        (["orders.csv", "--basket", "id", "--item", "product"], "the columns are order, product"),
        (["orders.csv"], "Name the basket column with --basket"),
        (["orders.csv", *COLUMNS, "--min-support", "5"], "--min-count"),
        (["orders.csv", *COLUMNS, "--max-size", "many"], "--max-size must be a whole number"),
        (["orders.csv", *COLUMNS, "--min-suport", "1"], "--min-support"),
        (["orders.csv", *COLUMNS, "--out", "orders.csv"], "--out is a folder"),
    ],
)
def test_a_mistake_gets_one_sentence(arguments, message):
    assert message in refusal("mine", *arguments)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_stops_a_running_query_and_cleans_up(tmp_path, number):
    with duckdb.connect("shop.duckdb") as database:
        database.execute(
            'create view endless as select 1 as "order", 1 as product'
            " from range(10000000000000) where hash(range) = 0"
        )
    (tmp_path / "scratch").mkdir()
    process = subprocess.Popen(
        [*COMMAND, "mine", "shop.duckdb", *COLUMNS, "--show-sql", "--out", "results"],
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, "TMPDIR": str(tmp_path / "scratch")},
        # Under nohup the command would inherit that SIGHUP is ignored, and rightly run on.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    )
    next(line for line in process.stderr if "create" in line)
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(0.5)
    process.send_signal(number)
    try:
        assert "Interrupted" in process.communicate(timeout=30)[1]
    finally:
        process.kill()
    assert process.returncode == 130
    left = {path.name for path in tmp_path.rglob("*") if "jinja2" not in path.name}
    assert left == {"orders.csv", "shop.duckdb", "scratch"}

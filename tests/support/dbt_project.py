"""Real dbt on temporary projects. Loading, running and reading are separate calls."""

import contextlib
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import duckdb
import psycopg
import pyarrow
import yaml
from dbt.cli.main import dbtRunner
from dbt_common.tests import enable_test_caching

from support.project import ROOT

# Most of a small dbt command goes to parsing the macros. With this switch, which dbt's own tests
# use, a process parses each text once.
enable_test_caching()

EXAMPLE = ROOT / "examples" / "dbt_shop"


def copy_package(folder):
    """The dbt package as it is in the working tree. A link to the checkout could make a loop."""
    for name in ("macros", "models"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "dbt_project.yml", folder)


def copy_example(folder):
    """The example's folder in a copy of the package."""
    copy_package(folder)
    leftovers = shutil.ignore_patterns(".dbt_packages", "target", "*.duckdb", "package-lock.yml")
    return shutil.copytree(EXAMPLE, folder / EXAMPLE.relative_to(ROOT), ignore=leftovers)


class Target:
    """What a project needs of an engine: a profile, a schema, and a way in from outside dbt."""

    profile: dict
    schema: str

    def load(self, table, columns):
        """Create or replace a table of the schema from {column: values}."""
        raise NotImplementedError

    def query(self, sql):
        """The rows as dicts."""
        raise NotImplementedError

    def tables(self):
        rows = self.query(
            f"select table_name from information_schema.tables where table_schema = '{self.schema}'"
        )
        return {row["table_name"] for row in rows}


class DuckDBTarget(Target):
    schema = "main"

    def __init__(self, path):
        self.profile = {"type": "duckdb", "path": str(path), "threads": 4}

    def load(self, table, columns):
        with duckdb.connect(self.profile["path"]) as connection:
            connection.register("loaded", pyarrow.table(columns))
            connection.execute(f"create or replace table {table} as select * from loaded")

    def query(self, sql):
        with duckdb.connect(self.profile["path"]) as connection:
            cursor = connection.execute(sql)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


class PostgresTarget(Target):
    """A new schema on the server of an engines.Postgres. Keywords change the profile."""

    def __init__(self, engine, **profile):
        self.engine = engine
        self.schema = f"shop_{os.urandom(4).hex()}"
        self.profile = {"type": "postgres", "schema": self.schema, "threads": 4}
        self.profile |= engine.settings | profile
        engine.connection.execute(f"create schema {self.schema}")

    def load(self, table, columns):
        self.engine.connection.execute(f"drop table if exists {self.schema}.{table}")
        self.engine.create(f"{self.schema}.{table}", pyarrow.table(columns))

    def query(self, sql):
        cursor = self.engine.connection.cursor(row_factory=psycopg.rows.dict_row)
        return cursor.execute(sql).fetchall()


class WarehouseTarget(Target):
    """A new schema on an engines.Trino or an engines.Snowflake."""

    def __init__(self, engine):
        self.engine = engine
        self.schema = f"shop_{os.urandom(4).hex()}"
        self.profile = {"type": engine.name, "schema": self.schema, "threads": 2} | engine.settings
        if engine.name == "trino":
            self.profile |= {"method": "none", "database": self.profile.pop("catalog")}
        engine.query(f"create schema {self.schema}")

    def load(self, table, columns):
        self.engine.create(f"{self.schema}.{table}", pyarrow.table(columns))

    def query(self, sql):
        with contextlib.closing(self.engine.opened()) as opened:
            return opened.read(sql)

    def tables(self):
        return self.engine.tables(self.schema)


class Project:
    """A dbt project in `folder`, whose models are tables unless they say otherwise."""

    def __init__(self, folder, target):
        self.folder = folder
        self.target = target

    @classmethod
    def create(cls, folder, target, install=True):
        project = cls(folder, target)
        config = {
            "name": "shop",
            "profile": "shop",
            "flags": {"send_anonymous_usage_stats": False, "version_check": False},
            "models": {"shop": {"+materialized": "table"}},
        }
        profile = {"target": "test", "outputs": {"test": target.profile}}
        project.write("dbt_project.yml", yaml.safe_dump(config))
        project.write("profiles.yml", yaml.safe_dump({"shop": profile}))
        if install:
            copy_package(folder / "dbt_packages" / "assoc")
            project.list_packages()
        return project

    def list_packages(self):
        """dbt refuses a folder in dbt_packages that packages.yml does not list."""
        folders = sorted(self.folder.glob("dbt_packages/*"))
        packages = [{"local": str(folder)} for folder in folders]
        self.write("packages.yml", yaml.safe_dump({"packages": packages}))

    def write(self, path, text):
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")

    def add_models(self, **models):
        for name, sql in models.items():
            self.write(f"models/{name}.sql", sql)

    def load(self, table, columns):
        """Create or replace a table from {column: values}. It is source('raw', table)."""
        self.target.load(table, columns)
        source = {"name": "raw", "schema": self.target.schema, "tables": [{"name": table}]}
        self.write(f"models/raw_{table}.yml", yaml.safe_dump({"sources": [source]}))

    def attempt(self, *arguments, **variables):
        """Run dbt. Returns {node: message} for what failed; the node "" is the command itself."""
        options = ["--vars", yaml.safe_dump(variables)] if variables else []
        options += ["--profiles-dir", ".", "--quiet", "--log-level-file", "none"]
        # An adapter inspects the whole call stack for each of its flags, which is slow under
        # pytest. A new thread has a short one.
        with contextlib.chdir(self.folder), ThreadPoolExecutor() as pool:
            outcome = pool.submit(dbtRunner().invoke, [*arguments, *options]).result()
        if outcome.exception:
            return {"": str(outcome.exception)}
        if outcome.success:
            return {}
        return {
            result.node.name: result.message
            for result in outcome.result
            if result.status in ("error", "fail")
        }

    def run(self, *arguments, **variables):
        failures = self.attempt(*arguments, **variables)
        assert not failures, failures

    def read(self, table):
        """The rows as dicts, in an order that depends only on their values."""
        return sorted(self.target.query(f"select * from {self.target.schema}.{table}"), key=repr)

    def tables(self):
        return self.target.tables()

    def nodes(self):
        """The enabled nodes of the latest command's manifest, by name."""
        manifest = json.loads((self.folder / "target" / "manifest.json").read_text("utf-8"))
        nodes = manifest["nodes"].values()
        return {node["name"]: node for node in nodes if node["config"]["enabled"]}


def target_of(request, folder):
    """The target that a fixture's parameter names."""
    if request.param == "postgres":
        return PostgresTarget(request.getfixturevalue("postgres"))
    if request.param in ("trino", "snowflake"):
        return WarehouseTarget(request.getfixturevalue(request.param))
    return DuckDBTarget(folder / "shop.duckdb")

"""Sequences under real dbt, against the API."""

import pytest

from assoc_orchestrator import sequences
from support.dbt_models import rows_of
from support.dbt_project import Project, target_of
from support.events import COLUMNS, EXAMPLE, frame_of

HABIT = [(100 + who, when, item) for who in range(20) for when, item in enumerate("pqxxxxxxxx")]
EVENTS = frame_of([(who, f"{13 + when}/1/2024", item) for who, when, item in EXAMPLE + HABIT])
SETTINGS = COLUMNS | {"max_gap": "2d", "min_confidence": 0.7}
VARS = {"assoc_source": "raw.events"} | {f"assoc_{name}": value for name, value in SETTINGS.items()}
MODELS = {
    "chains": f"assoc.sequences(source('raw', 'events'), min_count=2, max_size=3, **{COLUMNS})",
    "chain_rules": "assoc.sequence_rules(ref('chains'))",
    "as_sas": "assoc.sas_sequence_rules(ref('chains'), ref('chain_rules'), 3)",
}


@pytest.fixture(scope="module", params=["postgres"])
def project(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sequences")
    project = Project.create(folder, target_of(request, folder))
    project.load("events", EVENTS.to_pydict())
    project.add_models(**{name: f"{{{{ {call} }}}}" for name, call in MODELS.items()})
    project.run("build", **VARS)
    return project


def test_the_vars_build_the_packaged_models_of_sequences_alone(project):
    found = sequences(EVENTS, **SETTINGS)
    assert project.read("assoc_sequences") == rows_of(found.sequences)
    assert project.read("assoc_sequence_rules") == rows_of(found.sequence_rules) != []
    assert project.read("assoc_sequence_findings") == rows_of(found.findings) != []
    (summary,), where = project.read("assoc_sequence_summary"), {"source": 0, "output": 0}
    assert summary | where == dict(found.summary) | where
    assert not {"assoc_itemsets", "assoc_rules"} & project.tables()


def test_your_own_models(project):
    found = sequences(EVENTS, **COLUMNS, min_count=2, max_size=3, layout="sas")
    assert project.read("chains") == rows_of(found.sequences)
    assert project.read("as_sas") == rows_of(found.sequence_rules) != []


def test_every_column_is_documented(project):
    for table in ("sequences", "sequence_rules", "sequence_findings", "sequence_summary"):
        model = f"assoc_{table}"
        assert list(project.nodes()[model]["columns"]) == list(project.read(model)[0])

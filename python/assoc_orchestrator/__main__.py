from assoc_orchestrator.cli import run

run()

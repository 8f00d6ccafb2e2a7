"""Schemathesis sends what the OpenAPI document allows, and what it does not."""

import os
import subprocess
import sys

from tests.reference import MUX, WOODS, upload_table

# For a deeper search, raise this and set the seed to anything else.
EXAMPLES = os.environ.get("XCS_FUZZ_EXAMPLES", "5")
SEED = os.environ.get("XCS_FUZZ_SEED", "1")
PHASES = os.environ.get("XCS_FUZZ_PHASES", "examples,fuzzing")


def test_no_request_gets_a_server_error(start_server, tmp_path):
    server = start_server("--workers", 1)
    runs = [server.finish(spec)["id"] for spec in (WOODS, MUX, upload_table(server)[0])]
    runs.append(server.create(WOODS, paused=True)["id"])
    experiment = server.post("/api/experiments", {"base": {"environment": MUX["environment"]}})
    # With made-up ids alone, nearly every request would end at 404.
    (tmp_path / "schemathesis.toml").write_text(
        f"""
        [dictionaries]
        runs = {{ values = {runs} }}
        experiments = {{ values = ["{experiment["id"]}"] }}

        [parameters]
        "path.run_id" = {{ dictionary = "runs", probability = 0.9 }}
        "path.experiment_id" = {{ dictionary = "experiments", probability = 0.9 }}
        """
    )
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    command += ["--checks", "not_a_server_error", "--phases", PHASES, "--seed", SEED]
    command += ["--max-examples", EXAMPLES, "--generation-database", "none"]
    command += ["--suppress-health-check", "all", "--request-timeout", "120"]
    for deletions in ("--exclude-method", "--include-method"):  # last, to keep the ids alive
        ended = subprocess.run(
            [*command, deletions, "DELETE"], cwd=tmp_path, capture_output=True, text=True
        )
        assert ended.returncode == 0, ended.stdout + ended.stderr
    assert "Traceback" not in server.output

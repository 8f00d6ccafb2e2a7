import re
import shutil
import subprocess
import sys
from pathlib import Path

import xcs_engine

GUIDE = Path(__file__).parents[3] / "docs" / "architecture.md"
USE = """
from xcs_engine import Run, RunSpec
assert "Equality" in RunSpec.model_json_schema()["$defs"]
run = Run({"environment": {"kind": "equality"}, "seed": 1})
run.finish()
assert Run.from_bytes(run.to_bytes()).evaluate().performance == 1
"""


def test_the_guides_one_file_adds_an_environment(tmp_path):
    engine = shutil.copytree(Path(xcs_engine.__file__).parent, tmp_path / "xcs_engine")
    (source,) = re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    (engine / "environments" / "equality.py").write_text(source, encoding="utf-8")
    subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, check=True)

"""A server's plugins for the tests of users' metrics, rule values and tasks on pages."""

from pathlib import Path

from tests.reference import MUX

EXAMPLES = Path(__file__).parents[1] / "examples"
_TASK = """
from xcs_engine.environments.boolean import BooleanEnvironment
from xcs_engine.plugins import setting


class FirstBit(BooleanEnvironment):
    bits: int = setting(3, "Bits", "The length of an input.", ge=1, le=8)

    def title(self):
        return "Copy the first bit"

    def parts(self):
        return {"input": self.bits}

    def answers(self, bits):
        return bits[:, 0]

    def optimal_conditions(self):
        return [bit + "#" * (self.bits - 1) for bit in "01"] if self.bits < 4 else None

    def recommended_problems(self):
        return 200
"""

ADAPTIVE = MUX | {"params": {"mutation": "adaptive", "metrics": ["mean_rate"]}, "problems": 1000}


def plugin_options(folder):
    (folder / "copying.py").write_text(_TASK)
    files = (EXAMPLES / "adaptive_mutation.py", EXAMPLES / "specify.py", folder / "copying.py")
    return ["--workers", 1, *(word for file in files for word in ("--plugin", file))]

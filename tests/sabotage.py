"""Make a child process misbehave, by code that Python runs as it starts."""


def at_start(folder, code):
    """The environment in which every Python process first runs `code`."""
    (folder / "sitecustomize.py").write_text(code, "utf-8")
    return {"PYTHONPATH": str(folder)}


def while_loading(folder, code):
    """The environment in which every worker runs one line of `code` before it loads the engine."""
    return at_start(
        folder,
        "import os, pathlib, signal, sys, time\n"
        "from xcs_dashboard.workers import slices\n"
        "prepare = slices.prepare\n"
        "def sabotaged():\n"
        f"    {code}\n"
        "    prepare()\n"
        "if 'xcs_dashboard' not in sys.orig_argv:\n"  # The server loads the engine too.
        "    slices.prepare = sabotaged\n",
    )

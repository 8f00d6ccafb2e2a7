"""Loads the plugins that a command line names. Nothing that a request holds may come here."""

import linecache
import re
import sys
from importlib import import_module
from importlib.util import decode_source, find_spec, module_from_spec, spec_from_file_location
from pathlib import Path

from xcs_engine.errors import PluginError
from xcs_engine.spec.plugins.origins import explaining_import


def load(plugin: str) -> None:
    """Run a `.py` file, or import a module by its name. Raises PluginError."""
    is_name = all(map(str.isidentifier, plugin.split("."))) and not plugin.endswith(".py")
    if is_name:
        _search_last(Path.cwd())
        with explaining_import(plugin, plugin):
            import_module(plugin)
        return
    file = Path(plugin).resolve()
    if not (file.is_file() and file.suffix == ".py"):
        raise PluginError(f"The plugin {plugin} should be a .py file that exists, or a module")
    _search_last(file.parent)
    name = _module_name(file)
    if name not in sys.modules:
        with explaining_import(plugin, name):
            _run_as_module(file, name)


def _search_last(folder: Path) -> None:
    """A plugin may import the files beside it, but they hide no installed module."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def _module_name(file: Path) -> str:
    """The name that `import` would give the file, unless another module has it."""
    name = re.sub(r"\W", "_", file.stem).replace("__main__", "main")
    while (found := find_spec(name)) and Path(found.origin or "").resolve() != file:
        name += "_"
    return name


def _run_as_module(file: Path, name: str) -> None:
    source, module_spec = decode_source(file.read_bytes()), spec_from_file_location(name, file)
    assert module_spec
    # Messages then quote the code that runs, even after the file is edited.
    linecache.cache[str(file)] = len(source), None, source.splitlines(keepends=True), str(file)
    sys.modules[name] = module = module_from_spec(module_spec)
    try:
        exec(compile(source, file, "exec"), vars(module))
    except BaseException:
        del sys.modules[name]
        raise

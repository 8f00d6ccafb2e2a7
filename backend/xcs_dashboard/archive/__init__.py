"""One file that holds a run or a group of runs, able to go on elsewhere."""

from xcs_dashboard.archive.reading import import_archive
from xcs_dashboard.archive.writing import export_group, export_run

__all__ = ["export_group", "export_run", "import_archive"]

"""Ways to look at what a run has learned. None of them changes the run.

>>> from xcs_engine import Run, analysis
>>> run = Run({"environment": {"kind": "multiplexer", "bits": 6}, "seed": 1})
>>> run.advance(5000)
>>> analysis.search(run, "is:optimal action=1").total
8
"""

from xcs_engine.analysis.classifying.counting import count_kinds, kind_curve
from xcs_engine.analysis.compacting.compaction import compact
from xcs_engine.analysis.explanation import explain
from xcs_engine.analysis.fitting.agreement import fit
from xcs_engine.analysis.inspector.tracing import trace
from xcs_engine.analysis.population_picture import picture
from xcs_engine.analysis.probing import probe
from xcs_engine.analysis.rule_files.reading import read_population
from xcs_engine.analysis.rule_files.writing import export_population
from xcs_engine.analysis.searching.pages import search
from xcs_engine.analysis.woods.animat import walk
from xcs_engine.analysis.woods.maps import survey_map
from xcs_engine.analysis.woods.policy import policy

__all__ = [
    "compact",
    "count_kinds",
    "explain",
    "export_population",
    "fit",
    "kind_curve",
    "picture",
    "policy",
    "probe",
    "read_population",
    "search",
    "survey_map",
    "trace",
    "walk",
]

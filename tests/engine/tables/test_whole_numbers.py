"""Short words for whole numbers, and marks on the new values that those words would belie."""

import pytest

from tests.engine.tables.files import learned, text_of, with_class
from xcs_engine import Run
from xcs_engine.tables import predict_file, rule_list


@pytest.mark.parametrize(
    ("values", "bands"),
    [
        ([0, 1], ["x = 0", "x = 1"]),
        ([0, 1, ""], ["x is missing", "x = 0", "x = 1"]),
        ([1, 2, 3, 5], ["x < 2", "x = 2", "3 ≤ x < 5", "x ≥ 5"]),
        (["$1", "$2", "$3"], ["x < $2", "x = $2", "x ≥ $3"]),
        ([0.5, 2, 3], ["x < 2", "2 ≤ x < 3", "x ≥ 3"]),
    ],
)
def test_a_band_reads_as_one_number_only_where_training_had_no_other_in_it(values, bands):
    column = learned(with_class(x=values * 4)).environment.columns[0]
    slots = column.all_slots()
    assert [column.phrase(slot, slot + 1) for slot in range(len(slots))] == bands


def test_a_new_value_that_counts_as_another_is_marked(tmp_path):
    rooms = [1, 2, 3, 4] * 20
    towns = ["Ulm"] * 8 + [f"town {row}" for row in range(72)]
    columns = {"Rooms": rooms, "Town": towns, "y": ["ab"[each == 2] for each in rooms]}
    table = learned(columns, categorical=["Town"])
    run = Run({"environment": table.environment, "seed": 1, "problems": 2000}, data=table.data)
    run.finish()
    assert rule_list(run).rules[0].condition == "Rooms = 2"

    new = tmp_path / "new.csv"
    new.write_text(text_of({"Rooms": [2, 2.5, 9.5, 1], "Town": ["Ulm", "Ulm", "Ulm", "Bonn"]}))
    found = predict_file(run, new, by="list")
    fraction = "Rooms is 2.5 (never seen, so taken as 2)"
    pooled = "Town is Bonn (rare or never seen, so taken as (any other))"
    assert [row.doubts for row in found.rows] == [[], [fraction], [], [pooled]]
    assert [row.rules[0].condition for row in found.rows[:2]] == ["Rooms = 2", fraction]
    assert len(found.notes) == 2

"""`XCSClassifier` beside a forest, a tree and RIPPER: `python -m benchmarks.accuracy`.

RIPPER is Weka's JRip, so `java` must find Weka on the CLASSPATH. Name `digits`, `tables` or `xor`
to run only that part.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from rich.console import Console
from rich.table import Table
from sklearn.datasets import load_digits
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import RepeatedStratifiedKFold, StratifiedKFold, train_test_split
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from benchmarks.real_tables import HELD_OUT, noisy_xor
from xcs_engine import warm_up
from xcs_engine.estimator import XCSClassifier

FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
XOR_SEEDS = range(10)


def timed_auc(model: Any, rows: pd.DataFrame, classes: Any, train: Any, test: Any) -> list[float]:
    started = time.process_time()
    model.fit(rows.iloc[train], classes[train])
    seconds, shares = time.process_time() - started, model.predict_proba(rows.iloc[test])
    scores = shares[:, 1] if shares.shape[1] == 2 else shares
    return [roc_auc_score(classes[test], scores, multi_class="ovr"), seconds]


def ripper_accuracy(rows: pd.DataFrame, classes: Any, train: Any, test: Any) -> float:
    header, cells = ["@relation table"], {}
    for at, (_, column) in enumerate([*rows.items(), ("", pd.Series(classes).astype(str))]):
        kind, cells[at] = "numeric", column.to_numpy()
        if column.dtype.kind not in "if":
            codes, names = pd.factorize(column)
            kind = "{" + ",".join(map(str, range(len(names)))) + "}"
            cells[at] = pd.Series(codes, dtype="Int64").mask(codes < 0)
        header.append(f"@attribute c{at} {kind}")
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "train.arff"), Path(folder, "test.arff")]
        for file, picks in zip(files, (train, test), strict=True):
            body = pd.DataFrame(cells).iloc[picks].to_csv(header=False, index=False, na_rep="?")
            file.write_text("\n".join([*header, "@data", body]))
        command = ["java", "weka.classifiers.rules.JRip", "-v", "-t", files[0], "-T", files[1]]
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return int(report.split("Correctly Classified Instances")[-1].split()[0]) / len(test)


def measure_fold(rows: pd.DataFrame, classes: Any, train: Any, test: Any) -> dict[str, float]:
    numbers = pd.get_dummies(rows)
    auc, seconds = timed_auc(XCSClassifier(random_state=0), rows, classes, train, test)
    forest = timed_auc(RandomForestClassifier(random_state=0), numbers, classes, train, test)
    short = XCSClassifier(max_rules=12, random_state=0).fit(rows.iloc[train], classes[train])
    # The default counts as a leaf.
    tree = DecisionTreeClassifier(max_leaf_nodes=max(len(short.rules()), 2), random_state=0)
    tree.fit(numbers.iloc[train], classes[train])
    return {
        "AUC": auc,
        "Forest": forest[0],
        "Time, × forest": seconds / forest[1],
        "Rules": len(short.rules()) - 1,
        "List": short.score(rows.iloc[test], classes[test]),
        "Tree": tree.score(numbers.iloc[test], classes[test]),
        "RIPPER": ripper_accuracy(rows, classes, train, test),
    }


def report_tables() -> None:
    means = {}
    for name, load in HELD_OUT.items():
        rows, labels = load()
        classes = np.unique(labels, return_inverse=True)[1]
        folds = [measure_fold(rows, classes, *split) for split in FOLDS.split(rows, classes)]
        means["{}, {:,} × {}".format(name, *rows.shape)] = pd.DataFrame(folds).mean()
    print_with_mean(means)


def print_with_mean(means: dict[str, Any]) -> None:
    results = pd.DataFrame(means).T
    results.loc["Mean"] = results.mean()
    table = Table("Table", *results.columns)
    for name, row in results.iterrows():
        table.add_row(str(name), *(f"{value:.3f}" for value in row))
    Console(width=110).print(table)


def report_xor() -> None:
    """Each learns from 1,200 rows. Scoring on 10,000 more leaves little to luck."""
    table = Table("Seed", "Population", "List", "Rules", "Names both columns")
    for seed in XOR_SEEDS:
        (rows, classes), names = noisy_xor(seed, rows=11_200)
        train, test, known, unknown = train_test_split(
            rows, classes, train_size=1200, shuffle=False
        )
        whole = XCSClassifier(random_state=seed).fit(train, known)
        short = XCSClassifier(max_rules=12, random_state=seed).fit(train, known)
        words = {word for rule in short.rules() for word in rule["condition"].split()}
        scores = (f"{model.score(test, unknown):.3f}" for model in (whole, short))
        table.add_row(str(seed), *scores, str(len(short.rules()) - 1), str(words >= set(names)))
    Console().print(table)


def report_digits() -> None:
    """Many classes with little noise. The settings for such tables were chosen with it in view."""
    rows, classes = load_digits(return_X_y=True)
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=2, random_state=0)
    table = Table("Digits", "Accuracy", "Seconds a fit")
    for model in (XCSClassifier(random_state=0), RandomForestClassifier(random_state=0)):
        results = []
        for train, test in folds.split(rows, classes):
            started = time.process_time()
            model.fit(rows[train], classes[train])
            seconds = time.process_time() - started
            results.append((model.score(rows[test], classes[test]), seconds))
        table.add_row(type(model).__name__, *(f"{mean:.3f}" for mean in np.mean(results, axis=0)))
    Console().print(table)


PARTS = {"digits": report_digits, "tables": report_tables, "xor": report_xor}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS)
    part = parser.parse_args().part
    warm_up()
    with threadpool_limits(1):
        for name in [part] if part else PARTS:
            PARTS[name]()

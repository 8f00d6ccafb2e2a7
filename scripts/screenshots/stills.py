"""The scenes for the manual's pictures."""

import json

from sklearn.datasets import load_diabetes, load_iris

from tests.browser.pages import button, choose

from .studio import ROOT, WOODS2, Shots, Studio

MULTIPLEXER = {"environment": {"kind": "multiplexer", "bits": 11}}
# The example in docs/experiments.md.
SELECTION_UNDER_NOISE = {
    "name": "Selection under noise",
    "base": MULTIPLEXER | {"problems": 30_000},
    "variants": [
        {"name": "Roulette", "params": {"selection": "roulette", "nu": 20}},
        {"name": "Tournament", "params": {"selection": "tournament"}},
    ],
    "grid": {"environment.noise_sd": [0, 100]},
}


def starting(studio: Studio) -> Shots:
    studio.visit("/")
    yield "home", studio.still(studio.page.locator(".starters"))
    studio.resize(700)
    studio.visit("/new")
    yield "form", studio.still()


def woods(studio: Studio) -> Shots:
    studio.resize(1080)
    studio.show_run(WOODS2 | {"problems": 1500}, q="prediction>700 prediction<720")
    studio.pick_rule()  # It expects food in two steps.
    studio.hold_animat(walks=4, once="[data-phase=appearing]")
    yield "run", studio.still()
    yield "animat", studio.still(studio.card("Animat"))
    button(studio.page, "Q-learning").click()
    yield "q-learning", studio.still(studio.card("Learning curves"))
    choose(studio.page, "More for", "Fork")
    yield "fork", studio.still(studio.page.get_by_role("dialog"))


def maps(studio: Studio) -> Shots:
    studio.resize(740)
    studio.visit("/maps")
    yield "map-editor", studio.still()
    studio.show_run({"environment": {"kind": "woods", "map": "woods101"}})
    leaving_a_look_alike = ".card:has([data-phase=moving][data-cell='1']) [data-views='1']"
    studio.hold_animat(walks=3, once=leaving_a_look_alike)
    yield "memory", studio.still(studio.card("Animat"))


def rules(studio: Studio) -> Shots:
    page = studio.page
    dialog = page.get_by_role("dialog")
    run_id = studio.show_run(MULTIPLEXER, q="01 is:accurate")
    yield "all-rules", studio.still(studio.card("Ask the population"))
    studio.pick_rule()
    yield "population", studio.still(studio.card("Population"))
    button(page, "Kinds").click()
    yield "kinds", studio.still(studio.card("Learning curves"))
    for name, opener in (("compaction", "Compact"), ("copy-as", "Copy as…")):
        button(page, opener).click()
        yield name, studio.still(dialog)
        page.keyboard.press("Escape")

    stages = studio.server.get(f"/api/runs/{run_id}/trace", problem=2000)["stages"]
    update = [stage["kind"] for stage in stages].index("update")
    studio.resize(1250)
    studio.visit(f"/runs/{run_id}/step", problem=2000, stage=update)
    yield "inspector", studio.still()


def real_inputs(studio: Studio) -> Shots:
    studio.show_run({"environment": {"kind": "checkerboard"}})
    yield "regions", studio.still(studio.card("Rules as rectangles"))
    for function in ("sine", "crossed_ridge"):
        studio.show_run({"environment": {"kind": "function", "function": function}})
        yield f"fit-{function.replace('_', '-')}", studio.still(studio.card("The fit"))


def episode(studio: Studio) -> Shots:
    studio.show_run({"environment": {"kind": "gymnasium", "id": "CartPole-v1"}, "problems": 400})
    studio.card("Episode").locator("img").wait_for()
    yield "episode", studio.still(studio.page.locator(".run-views"))


def tables(studio: Studio) -> Shots:
    page = studio.page
    studio.resize(840)
    studio.visit("/tables")
    workbook = ROOT / "tests" / "samples" / "spreadsheets" / "orders-us.xlsx"
    page.locator("main input[type=file]").set_input_files(workbook)
    page.get_by_label("Class column").wait_for()
    yield "table-preview", studio.still()

    iris = load_iris(as_frame=True)
    flowers = iris.data.assign(species=iris.target_names[iris.target])
    studio.show_table(flowers.to_csv(index=False), "iris.csv", "species")
    yield "rule-list", studio.still(page.locator(".short-list"))
    yield "confusion", studio.still(studio.card("Predicting species"))
    page.get_by_role("tab", name="Predict").click()
    for column, value in iris.data.iloc[60].items():
        page.get_by_label(column, exact=True).fill(str(value))
    button(page, "Predict this row").click()
    yield "predict", studio.still(studio.card("Predicting species"))

    patients = load_diabetes(as_frame=True, scaled=False).frame
    studio.show_table(patients.to_csv(index=False), "diabetes.csv", "target")
    yield "table-fit", studio.still(studio.card("Predicting target"))


def experiments(studio: Studio) -> Shots:
    page = studio.page
    studio.visit("/experiments/new", spec=json.dumps(SELECTION_UNDER_NOISE))
    yield "experiment-editor", studio.still()
    yield "what-will-run", studio.still(studio.card("What will run"))
    started = studio.server.post("/api/experiments", SELECTION_UNDER_NOISE)
    studio.visit(f"/experiments/{started['id']}")
    page.locator(".page > header .badge", has_text="finished").wait_for()
    yield "mean-curves", studio.still(page.locator(".mean-curves"))
    results = page.locator(".card", has=page.locator(".results-footer"))
    yield "results", studio.still(results.first)
    yield "ranks", studio.still(results.last)


def plugin(studio: Studio) -> Shots:
    params = {"mutation": "adaptive", "metrics": ["mean_rate"]}
    studio.show_run(MULTIPLEXER | {"params": params}, curves="performance,mean_rate")
    yield "plugin", studio.still(studio.card("Learning curves"))


def papers(studio: Studio) -> Shots:
    studio.server.post("/api/figures/wilson-4/run", {})
    studio.visit("/gallery/wilson-4")
    studio.page.locator(".page > header .badge", has_text="reproduced").wait_for()
    yield "paper", studio.still()


SCENES = (starting, woods, maps, rules, real_inputs, episode, tables, experiments, plugin, papers)

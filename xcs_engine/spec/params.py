"""The learner's parameters. The defaults here are the textbook's."""

from functools import partial
from typing import Annotated, ClassVar, Literal, Self

from pydantic import model_validator

from xcs_engine.errors import refusal
from xcs_engine.limits import GA_OFF, MAX_POPULATION, MAX_PROBLEMS, MAX_TARGET, MIN_ERROR
from xcs_engine.model import WITH_CLASSES, setting
from xcs_engine.spec.plugins.hooks import Hook
from xcs_engine.spec.plugins.open_params import OpenParams
from xcs_engine.spec.plugins.recorded import OpenChoice
from xcs_engine.spec.point import COLUMNS

BY_TRIAL_AND_ERROR = ("params.supervised", False)
_ON_REALS = ("task.conditions", "interval")
_IN_A_REGRESSION = ("task.measure", "error")
_ON_A_TABLE = ("environment.kind", "table")
GA_GROUP = "Genetic algorithm"

_update = partial(setting, group="Updates")
_prediction = partial(setting, group="Prediction")
_tables = partial(setting, group="Tables")
_accuracy = partial(setting, group="Accuracy")
_covering = partial(setting, group="Covering")
_ga = partial(setting, group=GA_GROUP)
_subsumption = partial(setting, group="Subsumption")
_deletion = partial(setting, group="Deletion")


class Params(OpenParams):
    """What is left out takes the value of the run's preset."""

    place: ClassVar[str] = "under params"

    population_size: int = setting(
        800,
        "Population size",
        "The most rules that the population holds, counting each copy.",
        symbol="N",
        group="Population",
        primary=True,
        ge=2,
        le=MAX_POPULATION,
    )

    beta: float = _update(
        0.2,
        "Learning rate",
        "How far each update moves a rule's estimates.",
        symbol="β",
        primary=True,
        gt=0,
        le=1,
    )
    gamma: float = _update(
        0.71,
        "Discount",
        "What payoff one step later is worth.",
        symbol="γ",
        primary=True,
        ge=0,
        le=1,
    )
    update_order: Literal["error_first", "prediction_first"] = _update(
        "error_first",
        "Update order",
        "Whether the error is measured before or after the prediction moves.",
        only_with=BY_TRIAL_AND_ERROR,
    )
    mam: bool = _update(
        True, "Average at first (MAM)", "Use plain averages while experience is under 1/β."
    )
    gradient: bool = _update(
        False,
        "Gradient update",
        "Scale a rule's prediction step by its share of the action set's fitness.",
        choices_only_with={"true": ("params.prediction", "constant")},
        only_with=BY_TRIAL_AND_ERROR,
    )
    update_on_exploit: bool = _update(
        False, "Update on test problems", "Test problems also update rules. They never run the GA."
    )
    p_explore: float = _update(
        1.0,
        "Exploration",
        "The chance of a random action on an explore step. Otherwise the best is taken.",
        symbol="P_explr",
        ge=0,
        le=1,
        only_with=BY_TRIAL_AND_ERROR,
    )
    action_choice: Annotated[str, OpenChoice(Hook.ACTION_CHOICE)] = _update(
        "p_explore",
        "Choice of action",
        "How an explore step picks its action.",
        labels={"p_explore": "Random or best"},
        only_with=BY_TRIAL_AND_ERROR,
    )
    after_update: Annotated[str, OpenChoice(Hook.AFTER_UPDATE)] = _update(
        "nothing", "After each update", "What else is done in an action set."
    )

    prediction: Literal["constant", "linear"] = _prediction(
        "constant",
        "Prediction",
        "A rule predicts one number, or with real inputs a linear function of them (XCSF).",
        choices_only_with={"linear": _ON_REALS},
        primary_with=_IN_A_REGRESSION,
    )
    initial_gain: float = _prediction(
        1000.0,
        "Initial gain",
        "How freely a new rule's weights move. A small one holds them near their parents'.",
        symbol="δ_rls",
        ge=1e-6,
        le=1e6,
    )
    drift: float = _prediction(
        0.0,
        "Drift",
        "Added to the gains at each update, so that weights can follow payoffs that change.",
        symbol="Q",
        ge=0,
        le=1,
    )

    supervised: bool = _tables(
        False,
        "Supervised (UCS)",
        "Every matching rule learns from each row's class. Otherwise XCS tries one class and "
        "learns from the payoff.",
        only_with=_ON_A_TABLE,
        choices_only_with={"true": WITH_CLASSES},
    )
    caution: float = _tables(
        2.0,
        "Caution",
        "Supervised: a rule is rated this many standard errors below its precision, which counts "
        "against those that fit few rows.",
        symbol="z",
        ge=0,
        le=100,
    )
    p_contrast: float = _tables(
        0.0,
        "Contrast rules",
        "Supervised: the chance that a row gets a new rule, bounded to shut out the rows of other "
        "classes. Such rules are unrelated to each other, which makes their vote surer.",
        ge=0,
        le=1,
        only_with=("params.supervised", True),
    )

    accuracy: Annotated[str, OpenChoice(Hook.ACCURACY)] = _accuracy(
        "power", "Accuracy function", "How accuracy falls as error rises past ε₀."
    )
    epsilon_0: float = _accuracy(
        10.0,
        "Error threshold",
        "A rule with less error than this, in payoff units, counts as accurate.",
        symbol="ε₀",
        primary_with=_IN_A_REGRESSION,
        ge=MIN_ERROR,
        le=MAX_TARGET,
    )
    alpha: float = _accuracy(
        0.1, "Accuracy fall-off", "The drop in accuracy past ε₀.", symbol="α", ge=1e-12, le=1
    )
    nu: float = _accuracy(
        5.0,
        "Accuracy exponent",
        "How steeply the power function separates rules by error.",
        symbol="ν",
        primary=True,
        gt=0,
        le=1000,
    )
    generality_bonus: float = _accuracy(
        0.0,
        "Generality bonus",
        "An accurate rule's accuracy is exp(bonus × its share of #), in place of 1.",
        ge=0,
        le=100,
    )

    covering: Literal["missing_actions", "empty", "low_prediction"] = _covering(
        "missing_actions",
        "Covering trigger",
        "Cover each action that the match set lacks, only an empty match set, or also one whose "
        "total prediction is low.",
        only_with=BY_TRIAL_AND_ERROR,
    )
    covering_rule: Annotated[str, OpenChoice(Hook.COVERING_RULE)] = _covering(
        "random",
        "Covered rule",
        "How a covered rule gets its condition. Guided covering favours a table's telling columns.",
        choices_only_with={"guided": _ON_A_TABLE},
    )
    phi: float = _covering(
        0.5,
        "Low prediction",
        "A match set's total prediction is low at this multiple of the population's mean.",
        symbol="φ",
        ge=0,
        le=1,
    )
    p_hash: float = _covering(
        0.33,
        "Don't-care probability",
        "The chance that a covered rule ignores an input.",
        symbol="P#",
        primary=True,
        ge=0,
        le=1,
    )
    cover_spread: float = _covering(
        0.5,
        "Covering spread",
        "Real inputs: how far a covered interval may reach to each side, as a share of the range.",
        symbol="r₀",
        primary=True,
        gt=0,
        le=1,
    )
    initial_prediction: float = _covering(
        10.0,
        "Initial prediction",
        "A covered rule's prediction.",
        symbol="p_I",
        ge=-MAX_TARGET,
        le=MAX_TARGET,
    )
    initial_error: float = _covering(
        0.0,
        "Initial error",
        "A covered rule's error. With MAM, its first update replaces this.",
        symbol="ε_I",
        ge=0,
        le=MAX_TARGET,
    )
    initial_fitness: float = _covering(
        0.01, "Initial fitness", "A covered rule's fitness.", symbol="F_I", ge=1e-12, le=1
    )

    theta_ga: float = _ga(
        25.0,
        "GA period",
        "The GA runs in a set whose rules last met it this many explore steps ago, on average. "
        "1e18 means never.",
        symbol="θ_GA",
        labels={str(GA_OFF): "Never"},
        ge=0,
        le=GA_OFF,
    )
    ga_site: Literal["action_set", "match_set"] = _ga(
        "action_set",
        "GA site",
        "The set that parents come from.",
        only_with=BY_TRIAL_AND_ERROR,
    )
    selection: Annotated[str, OpenChoice(Hook.SELECTION)] = _ga(
        "roulette", "Selection", "How parents are chosen.", primary=True
    )
    tau: float = _ga(
        0.4,
        "Tournament size",
        "The share of the set that enters a tournament.",
        symbol="τ",
        ge=0.01,
        le=1,
    )
    tournament_form: Literal["independent", "fixed_size"] = _ga(
        "independent",
        "Tournament form",
        "Each copy of a rule enters with chance τ (Butz), or a fixed share τ does (Kharbat).",
    )
    chi: float = _ga(
        0.8, "Crossover rate", "The chance that two offspring are crossed.", symbol="χ", ge=0, le=1
    )
    crossover: Annotated[str, OpenChoice(Hook.CROSSOVER)] = _ga(
        "two_point", "Crossover", "Which inputs the offspring's conditions swap."
    )
    mu: float = _ga(
        0.04,
        "Mutation rate",
        "The chance that each input's symbol, and the action, changes.",
        symbol="μ",
        primary=True,
        ge=0,
        le=1,
    )
    mutation: Annotated[str, OpenChoice(Hook.MUTATION)] = _ga(
        "niche",
        "Mutation",
        "Niche mutation keeps an offspring matching the current input. So does guided mutation, "
        "which favours a table's telling columns. Informed mutation favours the bits that have "
        "told most about the payoff so far. Under self-adaptive mutation, each rule evolves its "
        "own chance, from μ up, and its own step.",
        labels={"self_adaptive": "Self-adaptive"},
        choices_only_with={
            "guided": _ON_A_TABLE,
            "informed": ("task.conditions", "ternary"),
            "self_adaptive": _ON_REALS,
        },
    )
    mutation_spread: float = _ga(
        0.1,
        "Mutation spread",
        "Real inputs: how far mutation may move a bound, as a share of the range.",
        symbol="m₀",
        gt=0,
        le=1,
    )
    offspring_values: Literal["parents", "population", "crossover"] = _ga(
        "parents",
        "Offspring values",
        "An offspring starts from the mean error and fitness of its parents or of the population, "
        "or copies one parent and takes means only after crossover.",
    )
    offspring_error_factor: float = _ga(
        1.0,
        "Offspring error factor",
        "Scales the error that an offspring inherits. With MAM, its first update replaces that.",
        ge=0,
        le=1,
    )
    offspring_fitness_factor: float = _ga(
        0.1,
        "Offspring fitness factor",
        "Scales the fitness that an offspring inherits.",
        gt=0,
        le=1,
    )
    condense_from: int | None = _ga(
        None,
        "Condense from",
        "After this many problems, go on without crossover and mutation.",
        ge=0,
        le=MAX_PROBLEMS,
    )

    ga_subsumption: Literal["off", "parents", "action_set"] = _subsumption(
        "parents",
        "GA subsumption",
        "Who may absorb a more specific offspring: nobody, its parents, or them and then the set.",
    )
    action_set_subsumption: bool = _subsumption(
        False,
        "Action set subsumption",
        "After each update, the set's most general subsumer absorbs the rules that it covers.",
    )
    theta_sub: int = _subsumption(
        20,
        "Subsumption experience",
        "A subsumer needs more experience than this.",
        symbol="θ_sub",
        ge=0,
        le=MAX_PROBLEMS,
    )

    deletion_vote: Annotated[str, OpenChoice(Hook.DELETION_VOTE)] = _deletion(
        "size_and_fitness",
        "Deletion vote",
        "Rules in crowded sets go first. Unfit, experienced ones may go sooner still.",
    )
    set_size_from: Literal["action_set", "match_set"] = _deletion(
        "action_set",
        "Set size estimate",
        "The sets whose size a rule estimates.",
        only_with=BY_TRIAL_AND_ERROR,
    )
    theta_del: int = _deletion(
        20,
        "Deletion experience",
        "Past this experience, low fitness counts against a rule.",
        symbol="θ_del",
        ge=0,
        le=MAX_PROBLEMS,
    )
    delta: float = _deletion(
        0.1,
        "Low fitness",
        "Fitness is low under this share of the population's mean.",
        symbol="δ",
        ge=0,
        le=1,
    )

    metrics: tuple[Annotated[str, OpenChoice(Hook.METRIC)], ...] = setting(
        (), "Own metrics", "Further curves to record, from plugins.", group="Metrics", max_length=16
    )

    @property
    def is_guided(self) -> bool:
        return "guided" in (self.covering_rule, self.mutation) or self.p_contrast > 0

    @property
    def is_informed(self) -> bool:
        return self.mutation == "informed"

    @property
    def is_self_adaptive(self) -> bool:
        return self.mutation == "self_adaptive"

    @property
    def has_ga(self) -> bool:
        return self.theta_ga < GA_OFF

    @model_validator(mode="after")
    def _metrics_differ(self) -> Self:
        if len(set(self.metrics) - COLUMNS.keys()) < len(self.metrics):
            raise refusal("metrics", "Name each metric once", self.metrics)
        return self

    @model_validator(mode="after")
    def _lines_are_fitted_by_least_squares(self) -> Self:
        for name in ("gradient", "supervised"):
            if self.prediction == "linear" and getattr(self, name):
                raise refusal(name, "This needs constant predictions", True)
        return self

    @model_validator(mode="after")
    def _accuracy_can_fall(self) -> Self:
        if self.accuracy == "exponential" and self.alpha == 1:
            raise refusal(
                "alpha",
                "With exponential accuracy, this must be below 1, or every rule is accurate",
                self.alpha,
            )
        return self

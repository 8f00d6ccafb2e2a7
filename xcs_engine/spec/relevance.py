"""Which settings have no effect on a run, given its task and its other settings."""

from xcs_engine.model import hints_of
from xcs_engine.spec.params import GA_GROUP, Params
from xcs_engine.spec.plugins.hooks import CONTRACTS, Hook
from xcs_engine.spec.plugins.operators import OPERATORS
from xcs_engine.spec.plugins.recorded import operators_of
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.spec.supervision import ONLY_FOR_TRIAL_AND_ERROR

_OF_THE_GA = {
    name for name, field in Params.model_fields.items() if hints_of(field).get("group") == GA_GROUP
} - {"theta_ga"}


def idle_settings(spec: RunSpec) -> list[str]:
    """Their paths, such as `params.tau`."""
    params = spec.params
    idle = {name for name, counts in _conditions(spec).items() if not counts}
    if not params.has_ga:
        idle |= _OF_THE_GA
    idle = (idle | set(params.model_extra or ())) - _read_by_operators(spec, idle)
    if params.supervised:
        idle |= ONLY_FOR_TRIAL_AND_ERROR.keys()
    paths = [f"params.{name}" for name in idle]
    return sorted(paths + [f"environment.{name}" for name in spec.environment.idle_settings()])


def _conditions(spec: RunSpec) -> dict[str, bool]:
    """For each parameter that does not always count, whether it does here."""
    params, task = spec.params, spec.environment.info()
    on_reals, is_linear = task.conditions == "interval", params.prediction == "linear"
    # With one action, the match set is the action set.
    has_a_choice = task.actions > 1 or not task.single_step
    # A supervised rule's first row overwrites its estimates. Only a plugin can read them sooner.
    keeps_first_estimates = not params.supervised or bool(params.operator_keys())
    varies = params.condense_from != 0
    mutates = varies and params.mu > 0 and _is_built_in(params, Hook.MUTATION)
    # A plugin's mutation is called whatever μ is.
    could_mutate = mutates or (varies and any(operators_of(Hook.MUTATION)))
    by_tournament = params.selection == "tournament"
    penalises_the_unfit = params.deletion_vote == "size_and_fitness"
    return {
        "gamma": not task.single_step,
        "update_on_exploit": spec.environment.examples() is None,
        "p_explore": task.actions > 1 and _is_built_in(params, Hook.ACTION_CHOICE),
        "initial_gain": is_linear,
        "drift": is_linear,
        "caution": params.supervised,
        "p_contrast": params.supervised,
        "alpha": _is_built_in(params, Hook.ACCURACY),
        "nu": params.accuracy == "power",
        "phi": params.covering == "low_prediction",
        "p_hash": _is_built_in(params, Hook.COVERING_RULE),
        "cover_spread": on_reals and params.covering_rule == "random" and params.p_hash < 1,
        "initial_prediction": keeps_first_estimates,
        "initial_error": keeps_first_estimates,
        "offspring_error_factor": keeps_first_estimates,
        "ga_site": has_a_choice,
        "tau": by_tournament,
        "tournament_form": by_tournament,
        "chi": varies,
        "crossover": varies and params.chi > 0,
        "mu": varies and _is_built_in(params, Hook.MUTATION),
        "mutation": could_mutate or not _is_built_in(params, Hook.MUTATION),
        "mutation_spread": on_reals and mutates and not params.is_self_adaptive,
        "ga_subsumption": params.has_ga,
        "theta_sub": params.action_set_subsumption
        or (params.has_ga and params.ga_subsumption != "off"),
        "set_size_from": has_a_choice,
        "theta_del": penalises_the_unfit and params.delta > 0,
        "delta": penalises_the_unfit,
    }


def _is_built_in(params: Params, hook: Hook) -> bool:
    return getattr(params, hook.parameter) in CONTRACTS[hook].built_in


def _read_by_operators(spec: RunSpec, idle: set[str]) -> set[str]:
    """The parameters, their own or the engine's, of the users' operators that are called."""
    called = tuple(f"{hook.key}:" for hook in Hook if hook.parameter not in idle)
    return {
        name
        for key, use in spec.plugins.items()
        if key.startswith(called)
        for name in (*use.parameters, *(OPERATORS[key].requests if key in OPERATORS else ()))
    }

from xcs_engine import Run, analysis
from xcs_engine.environments.boolean.multiplexer import Multiplexer


def standings(environment):
    """The explanations of the most numerous rules with the highest and the lowest prediction."""
    run = Run({"environment": environment, "params": {"epsilon_0": 1}, "seed": 1})
    run.finish()
    rules = analysis.search(run, "is:optimal is:accurate", "-prediction").rules
    return [analysis.explain(run, rule.id).standing for rule in (rules[0], rules[-1])]


def test_a_rule_is_judged_by_its_tasks_own_payoffs():
    class Frugal(Multiplexer):
        def payoffs(self, bits, answers):
            return super().payoffs(bits, answers) / 10

    best, worst = standings(Frugal(bits=6))
    said = "A right answer pays 100 and a wrong one 0, so it holds this answer to be"
    assert best.startswith(f"{said} right.")
    assert worst.startswith(f"{said} wrong.")


def test_payoffs_that_vary_are_not_summed_up_in_two_numbers():
    assert not any("pays" in text for text in standings(Multiplexer(bits=6, payoff="layered")))

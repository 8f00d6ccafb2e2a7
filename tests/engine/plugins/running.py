from xcs_engine import Run

BITS = {"kind": "multiplexer", "bits": 6}
REALS = {"kind": "checkerboard", "divisions": 2}
WOODS = {"kind": "woods", "map": "woods1"}


def started(environment=BITS, problems=300, **params):
    spec = {"environment": environment, "preset": "textbook", "params": params, "seed": 1}
    return Run(spec | {"problems": problems})


def finished(*arguments, **params):
    run = started(*arguments, **params)
    run.finish()
    return run


def outcome(run):
    return run.rules(), {name: values.tolist() for name, values in run.metrics().items()}

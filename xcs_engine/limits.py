"""The largest jobs that the engine accepts. Each is well above real use."""

MAX_POPULATION = 1_000_000
MAX_INPUT_LENGTH = 5_000
MAX_ACTIONS = 256
MAX_PROBLEMS = 10**12
MAX_POINTS = 2_000_000
MAX_WINDOW = 1_000_000
MAX_STEPS = 10_000
MAX_MAP_SIDE = 128
MAX_NAME_LENGTH = 200
MAX_PAYOFF = 1e12
# A table's target is paid in its own units, whatever those are.
MAX_TARGET = 1e24
MIN_ERROR = 1e-24
# A GA period that no run reaches.
GA_OFF = 1e18
# The inputs against which rules are judged.
MAX_CASES = 8192
# Population size times input length, which sets the size of the conditions and their index.
MAX_POPULATION_BITS = 10**9
# Actions times the square of the input length, which is how many sums informed mutation keeps.
MAX_PAIR_SUMS = 10**7
# JavaScript holds whole numbers exactly up to here.
MAX_SEED = 2**53 - 1
# Bounds on the numbers in a loaded state, which keep the kernel's arithmetic finite.
MAX_COUNT = 2**60
MAX_ESTIMATE = 1e100

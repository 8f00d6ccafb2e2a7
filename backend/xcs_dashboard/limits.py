"""The server's limits. Those on a spec (population size, input length) belong to the engine."""

MAX_QUEUED_RUNS = 20_000
# The seeds of a figure from the papers: as they have it, and at most.
PAPERS_SEEDS = 10
MAX_FIGURE_SEEDS = 200
MAX_UPLOAD_BYTES = 256 * 2**20
# Parsed JSON takes many times its size in memory, so it gets a lower limit than files do.
MAX_JSON_BYTES = 16 * 2**20
# An exported run or experiment goes to disk as it arrives, so it may be much larger.
MAX_ARCHIVE_BYTES = 8 * 2**30
MAX_UNPACKED_BYTES = 32 * 2**30
# More than the rules of the largest population take.
MAX_RULES_FILE_BYTES = 2 * 2**30
MAX_NOTES_LENGTH = 20_000
MAX_STEP_PROBLEMS = 10_000
MAX_REPLAY_SECONDS = 20
# For one call of a user's code in the server's own process.
MAX_PLUGIN_SECONDS = 15
# Of costly reading: the requests in any one line, and the bodies that wait on disk.
MAX_WAITING_READS = 200
MAX_SPOOLED_BYTES = 4 * 2**30

"""The stated limits, all far above what a grammar of questions needs."""

MAX_FILE_BYTES = 2_000_000
# One sample's characters, counting one more for each part, so that empty parts cost something too.
MAX_SAMPLE_SIZE = 100_000
MAX_LABEL_DEPTH = 200
# Past either of these, a recursive group takes its shortest way out.
RECURSION_DEPTH = 50
RECURSION_SIZE = 5_000

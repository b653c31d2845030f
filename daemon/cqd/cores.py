"""How much of the processor a model may take."""

import os


def worker_threads() -> int:
    """One core stays free for listening, except that two are both needed for a quick reply."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return cores if cores <= 2 else min(4, cores - 1)

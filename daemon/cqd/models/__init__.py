"""Speech models: where they are on this machine, and how `cqd setup` gets them."""

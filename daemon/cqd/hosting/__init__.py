"""Finding, loading and running skills, so that one skill's accident costs only its own answer."""

"""The cycle of idle, listening, thinking and speaking: events in, calls on `Ports` out, and no I/O."""

"""The checks of `cqd doctor`."""

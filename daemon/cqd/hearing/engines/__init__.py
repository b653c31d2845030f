"""The recognisers, behind the interface in `base`."""

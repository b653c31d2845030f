"""Modules and tables that several bundled skills use. Not a skill, and not public."""

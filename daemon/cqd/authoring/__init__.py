"""Tools for the authors of skills: starting one, listing them all, and checking one."""

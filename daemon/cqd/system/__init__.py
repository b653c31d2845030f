"""The daemon's dealings with the operating system: its clock, systemd, power and the control socket."""

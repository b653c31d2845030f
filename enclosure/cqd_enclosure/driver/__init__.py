"""The driver's decisions, with no I/O and no clock of their own.

`scene` says what should show, `plan` which line brings the board closer to that, and `link` when
a line may go and what the board's replies mean.
"""

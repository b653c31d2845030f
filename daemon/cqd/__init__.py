"""An offline voice answer box. Skills import from `cqd.skill`."""

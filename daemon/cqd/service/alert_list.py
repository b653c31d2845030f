"""Alerts as `cqd ctl` and the simulator show them."""

import math
from datetime import datetime
from typing import Any

from cqd.skill import Alert


def when(moment: datetime, now: datetime) -> str:
    """As in "at 7:00 AM", "yesterday at 7:00 AM" and "on Friday, March 6 at 7:00 AM"."""
    days = (moment.date() - now.date()).days
    day = {-1: "yesterday ", 0: "", 1: "tomorrow "}.get(days, f"on {moment:%A, %B} {moment.day} ")
    return f"{day}at {moment.hour % 12 or 12}:{moment:%M %p}"


def to_json(alert: Alert, now: datetime) -> dict[str, Any]:
    return {
        "id": alert.id,
        "skill": alert.skill,
        "kind": alert.kind,
        "name": alert.name,
        "text": alert.text,
        "due": alert.due.isoformat(timespec="seconds"),
        "left_s": round(alert.left.total_seconds(), 1),
        "repeat": alert.repeat,
        "paused": alert.paused,
        "ringing": alert.ringing,
        "summary": summary(alert, now),
    }


def summary(alert: Alert, now: datetime) -> str:
    """As in "pasta timer, 8:59 left" and "alarm, tomorrow at 7:00 AM, repeating"."""
    parts = [f"{alert.name} {alert.kind}".strip()]
    if alert.ringing:
        parts.append("ringing")
    elif alert.length is None:
        parts.append(when(alert.due, now))
    else:
        minutes, seconds = divmod(math.ceil(alert.left.total_seconds()), 60)
        clock = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
        parts.append(f"{clock}:{seconds:02} left")
    states = {"repeating": alert.repeat, "snoozed": alert.snoozed, "paused": alert.paused}
    return ", ".join(parts + [word for word, applies in states.items() if applies])

"""Declaring a setting together with the values that it allows."""

import re
from collections.abc import Callable
from dataclasses import field
from typing import Any, TypeVar
from urllib.parse import urlsplit

T = TypeVar("T")


def checked(default: T, check: Callable[[Any], Any]) -> T:
    """A field whose `check` returns the value to keep, or raises ValueError saying what is allowed."""
    return field(default=default, metadata={"check": check})


def between(low: float, high: float) -> Callable[[float], float]:
    def check(value: float) -> float:
        if not low <= value <= high:
            raise ValueError(f"a number from {low:g} to {high:g}")
        return value

    return check


def web_address(address: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", address):
        raise ValueError("a folder's address that starts with https:// or http://")
    return address.rstrip("/")


def server(usual_port: int) -> Callable[[str], str]:
    """Return a check that completes a Wyoming server's bare host name to tcp://HOST:PORT."""

    def check(address: str) -> str:
        if not address:
            return address
        try:
            parts = urlsplit(address if "://" in address else f"tcp://{address}")
            is_plain = parts.scheme == "tcp" and not parts.path.strip("/") and " " not in address
            if is_plain and parts.hostname and parts.port != 0:
                host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
                return f"tcp://{host}:{parts.port or usual_port}"
        except ValueError:
            pass
        raise ValueError(f'an address such as "tcp://192.168.1.20:{usual_port}"')

    return check

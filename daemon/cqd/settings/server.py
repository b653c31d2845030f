"""The address of a Wyoming server, which [listen] and [speak] both take."""

from collections.abc import Callable
from urllib.parse import urlsplit


def server(usual_port: int) -> Callable[[str], str]:
    """Return a check that completes a bare host name to tcp://HOST:PORT."""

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

"""One POST to another server, from a job's handler. It follows no redirect, and always ends."""

import socket
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from email.message import Message
from http.client import HTTPConnection, HTTPException, HTTPSConnection

from django.utils import timezone
from django.utils.http import parse_http_date_safe

TIMEOUT_SECONDS = 10  # to connect, and as long again for the whole reply
LONGEST_REST = timedelta(days=1)
MOST_BYTES = 4096


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Message
    body: bytes  # the start of it, and only for a refusal


def post(
    host: str, path: str, body: bytes, headers: Mapping[str, str], *, tls: bool = True
) -> Reply:
    """Raises `OSError` or `HTTPException` if no reply comes."""
    kind = HTTPSConnection if tls else HTTPConnection
    with closing(kind(host, timeout=TIMEOUT_SECONDS)) as connection:
        connection.connect()
        with _cut_off(connection.sock):
            connection.request("POST", path, body, headers)
            with connection.getresponse() as reply:
                words = b""
                with suppress(OSError, HTTPException):
                    words = reply.read(MOST_BYTES) if reply.status >= 400 else b""
                return Reply(reply.status, reply.headers, words)


@contextmanager
def _cut_off(wire: socket.socket) -> Iterator[None]:
    """A socket's own timeout starts again at each byte, so a slow trickle would never end."""
    is_late = threading.Event()

    def cut() -> None:
        is_late.set()
        with suppress(OSError):
            socket.socket.shutdown(wire, socket.SHUT_RDWR)  # beneath TLS, which is in use

    timer = threading.Timer(TIMEOUT_SECONDS, cut)
    timer.daemon = True
    timer.start()
    try:
        yield
    except (OSError, HTTPException):
        if is_late.is_set():
            raise TimeoutError("timed out") from None
        raise
    finally:
        timer.cancel()


def rest(retry_after: str) -> timedelta:
    """Parse a Retry-After, which holds seconds or a date (RFC 9110, 10.2.3). Nonsense is zero."""
    try:
        seconds = float(retry_after)
    except ValueError:
        seconds = (parse_http_date_safe(retry_after) or 0) - timezone.now().timestamp()
    return timedelta(seconds=min(seconds, LONGEST_REST.total_seconds()) if seconds > 0 else 0)

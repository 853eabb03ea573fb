"""Requests as the bytes that a browser sends, so that wrk and our own clients send the same."""

import gzip
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

HOST = "127.0.0.1"
_BOUNDARY = "----a-boundary-that-no-post-holds"


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]  # by their names in lower case
    body: bytes  # as it travelled

    @property
    def is_compressed(self) -> bool:
        return self.headers.get("content-encoding") == "gzip"

    @cached_property
    def text(self) -> str:
        return (gzip.decompress(self.body) if self.is_compressed else self.body).decode()


def get(path: str, cookie: str = "", *, htmx: bool = False) -> bytes:
    return _request("GET", path, cookie, {"HX-Request": "true"} if htmx else {})


def post(path: str, cookie: str, form: Mapping[str, object], *, multipart: bool = False) -> bytes:
    """A form, through htmx."""
    form = {"csrfmiddlewaretoken": cookie.rpartition("csrftoken=")[2], **form}
    kind, body = "application/x-www-form-urlencoded", urlencode(form)
    if multipart:
        part = f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="%s"\r\n\r\n%s\r\n'
        body = "".join(part % field for field in form.items()) + f"--{_BOUNDARY}--\r\n"
        kind = f"multipart/form-data; boundary={_BOUNDARY}"
    headers = {"HX-Request": "true", "Content-Type": kind, "Content-Length": len(body.encode())}
    return _request("POST", path, cookie, headers) + body.encode()


def _request(method: str, path: str, cookie: str, more: Mapping[str, object]) -> bytes:
    headers = {"Host": HOST, "Accept-Encoding": "gzip, deflate, br", "Cookie": cookie, **more}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value)
    return f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode()

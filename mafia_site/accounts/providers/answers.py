"""What comes of a visit to a provider: who the visitor is there, or why it is not known."""

from dataclasses import dataclass
from enum import StrEnum, auto


@dataclass(frozen=True)
class Identity:
    uid: str
    name: str


class Trouble(StrEnum):
    CANCELLED = auto()
    REFUSED = auto()
    SILENT = auto()  # down, too slow or too busy
    NONSENSE = auto()
    NOT_AFRESH = auto()
    OUT_OF_DATE = auto()


class ProviderError(Exception):
    """`detail` is for the log. It is in our own words: the provider's might hold a token."""

    def __init__(self, trouble: Trouble, detail: str = "") -> None:
        super().__init__(trouble, detail)
        self.trouble, self.detail = trouble, detail


_STANDARD_ERRORS = (  # RFC 6749
    *("invalid_client", "invalid_grant", "invalid_request", "invalid_scope", "server_error"),
    *("temporarily_unavailable", "unauthorized_client", "unsupported_grant_type"),
    "unsupported_response_type",
)


def standard_error_in(text: str) -> str:
    return next((error for error in _STANDARD_ERRORS if error in text), "no standard error")

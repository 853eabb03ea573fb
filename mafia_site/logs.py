"""Log lines that give away no one-use link and no game's secret."""

import copy
import logging


class DiscreetFormatter(logging.Formatter):
    """Names a failed request by its route, since its path may hold a token."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        request = getattr(record, "request", None)
        if path := getattr(request, "path", None):
            match = getattr(request, "resolver_match", None)
            route = f"/{match.route}" if match else "(no route)"
            record = copy.copy(record)
            if isinstance(record.args, tuple):
                record.args = tuple(route if arg == path else arg for arg in record.args)
        return super().format(record)

"""The table of figures. Each benchmark is a module whose `rows()` gives its lines."""

from collections.abc import Iterable
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    result: str
    target: str = ""
    met: bool | None = None  # None where there is no target


class Unmeasured(Exception):
    """Why a benchmark has no honest figure to give."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unmeasured(otherwise)


def markdown(rows: Iterable[Row]) -> str:
    verdicts = {True: "met", False: "**missed**", None: ""}
    lines = [f"| {row.work} | {row.result} | {row.target} | {verdicts[row.met]} |" for row in rows]
    return "\n".join(["| Work | Result | Target | Verdict |", "|---|---|---|---|", *lines])

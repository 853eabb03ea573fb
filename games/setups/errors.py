"""What is wrong with a file, and where."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

MOST_TOLD = 20  # of the mistakes in a file's structure


class SetupError(ValueError):
    """`plain` is the cause for someone who has never seen the file, where that differs."""

    def __init__(self, place: str, cause: str, nearest: str | None = None, plain: str = "") -> None:
        self.place, self.cause, self.nearest, self.plain = place, cause, nearest, plain
        self.others: list[SetupError] = []  # found at the same time
        hint = f" Did you mean “{nearest}”?" if nearest else ""
        super().__init__(f"{place}: {cause}{hint}" if place else f"{cause}{hint}")

    @property
    def all(self) -> list["SetupError"]:
        return [self, *self.others]

    @property
    def report(self) -> str:
        """A line for each."""
        return "\n".join(map(str, self.all))


def nearest(word: str, known: Iterable[str]) -> str | None:
    folded = {name.casefold(): name for name in known}
    matches = get_close_matches(word[:100].casefold(), folded, n=1, cutoff=0.5)
    return folded[matches[0]] if matches else None


def not_found(place: str, kind: str, word: str, known: Iterable[str]) -> SetupError:
    return SetupError(place, f"There is no {kind} called “{word[:100]}”.", nearest(word, known))


def together(errors: Iterable[SetupError]) -> SetupError:
    first, *others = errors
    first.others = others
    return first


def raise_all(errors: Iterable[SetupError]) -> None:
    if found := list(errors):
        raise together(found)


@contextmanager
def noting(errors: list[SetupError]) -> Iterator[None]:
    """Carry on past a mistake, so that one reading finds many. `raise_all` ends that."""
    try:
        yield
    except SetupError as error:
        errors += error.all
        if len(errors) >= MOST_TOLD:
            raise_all(errors[:MOST_TOLD])


def within(place: str, key: str | int) -> str:
    """The place of a key or of a list's item, which people count from 1."""
    if isinstance(key, int):
        return f"{place}[{key + 1}]"
    return f"{place}.{key}" if place else key

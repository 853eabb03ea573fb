"""What makes a text no post at all."""

from django.utils.translation import gettext as _

MAX_LENGTH = 20_000
MAX_NESTING = 20
MAX_PICTURES = 10
MAX_COLUMNS = 30
MAX_CELLS = 2000  # in all of a post's tables
MAX_KEYWORDS = 300  # that are weighed as ballots


class PostError(ValueError):
    """The text cannot be posted. `str()` gives the reason, for its author."""


def empty() -> PostError:
    return PostError(_("The post is empty. Write something first."))


def too_long(length: int) -> PostError:
    message = _("A post can have at most %(limit)s characters, and this one has %(count)s.")
    return PostError(message % {"limit": f"{MAX_LENGTH:,}", "count": f"{length:,}"})


def too_many_pictures() -> PostError:
    return PostError(_("A post can have at most %(limit)d pictures.") % {"limit": MAX_PICTURES})


def too_many_columns() -> PostError:
    message = _("A table can have at most %(limit)d columns. Split it, or swap rows and columns.")
    return PostError(message % {"limit": MAX_COLUMNS})


def too_many_cells() -> PostError:
    message = _("The tables in a post can have at most %(limit)s cells. Use a second post.")
    return PostError(message % {"limit": f"{MAX_CELLS:,}"})


def too_many_keywords() -> PostError:
    message = _("A post can have at most %(limit)d words such as “vote” in bold.")
    return PostError(message % {"limit": MAX_KEYWORDS})


def too_deep() -> PostError:
    message = _("A post can nest quotes, spoilers, lists or formatting at most %(limit)d deep.")
    return PostError(message % {"limit": MAX_NESTING})

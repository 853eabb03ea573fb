"""Whether an English text names someone or something. Possessives need no rule of their own."""

import re
from collections.abc import Iterable

from mafia_site.names import fold

# Alone, none of these tells whose name it is part of.
_COMMON = frozenset(
    re.findall(
        r"\w+",
        """an and as at be but by for from had has he her him his in into is it its me my no not of
        off on one or our out she so that the their them they this to up us was we who with you your
        da de del der di du el la le van von dr jr miss mr mrs ms sir sr st""",
    )
)
_ENDINGS = (("", "s"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"))
_ENDINGS_IN_ES = ("s", "x", "z", "ch", "sh", "o")


def parts(name: str, but: Iterable[str]) -> list[str]:
    """The words of a name that could give it away, leaving out the words of `but`."""
    known = _COMMON | {*re.findall(r"\w+", fold(" ".join(but)))}
    words = re.findall(r"\w{2,}", name)
    return [word for word in words if fold(word) not in known and not word.isdigit()]


def is_in(text: str, name: str, *, may_be_plural: bool = False) -> bool:
    """`text` is folded. A team may be called "Werewolves", but Wells is not more than one well."""
    if not (name := fold(name)):
        return False
    endings = [*_ENDINGS, *((each, f"{each}es") for each in _ENDINGS_IN_ES)]
    if may_be_plural:
        endings += [(many, one) for one, many in endings]
    others = {name.removesuffix(old) + new for old, new in endings if name.endswith(old)}
    forms = "|".join(map(re.escape, {name, *(others - _COMMON - {""})}))
    return bool(re.search(rf"(?<!\w)(?:{forms})(?!\w)", text))

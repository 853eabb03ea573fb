"""A text as search compares it: its words, without letter case or accents."""

import re
import unicodedata

from mafia_site.names import without_piled_marks

_STROKED = str.maketrans("øłđħıς", "oldhiσ")


def fold(text: str) -> str:
    bare = re.sub(
        "[\u0300-\u036f]", "", unicodedata.normalize("NFD", without_piled_marks(text.lower()))
    )
    return (
        unicodedata.normalize("NFC", without_piled_marks(bare))
        .translate(_STROKED)
        .replace("ß", "ss")
    )


def words(text: str) -> list[str]:
    """Letters and digits only, so never a database's own syntax."""
    return re.findall(r"[^\W_]+", fold(text))

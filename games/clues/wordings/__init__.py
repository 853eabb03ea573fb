"""The words of clues and stories, as data.

A kind of fact has a plain statement, then its oblique wordings. Each wording is one sentence.
"""


def mark(text: str) -> str:
    """Marks a text for gettext. Django's own `gettext_noop` would need settings at import."""
    return text

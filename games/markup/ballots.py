"""Whether a bold span is a ballot, and for what (C10, C11)."""

import re

from games.engine.moves import ABSTAIN, NO_ELIMINATION
from games.markup.targets import Match, Roster, Trouble
from mafia_site.names import fold, name_key

KEYWORDS = "vote|execute|eliminate|lynch"

_KEYWORD = re.compile(rf"(?:## ?)?(?:(?P<vote>{KEYWORDS})|unvote|abstain)\b")
_NO_ELIMINATION = re.compile(r"(?:## ?)?no[ -](?:elimination|lynch)")
_CHANGE_OF_VOTE = re.compile(rf"[\s,;.:/&-]*(?:and |then )?(?=(?:## ?)?(?:{KEYWORDS})\b)")
_ANYWHERE = re.compile(rf"\b(?:{KEYWORDS})\b")
_COLON = re.compile(r" ?:")
_FOR = re.compile(r" ?:? ?for\b ?:?")
_REACH = 80


def read_ballot(text: str, roster: Roster) -> Match | str | None:
    """A match; else the target that fits nobody, perhaps empty; or None if it is no ballot."""
    text = fold(text)
    if _NO_ELIMINATION.fullmatch(name_key(text)) and text[0] not in "@\"'":
        return Match(NO_ELIMINATION, 0)
    keyword = _KEYWORD.match(text)
    if not keyword:
        return None
    rest = text[keyword.end() :]
    if not keyword["vote"]:
        return None if _is_a_name(text, keyword, roster) else _after_unvote(rest, roster)
    targets = _targets(keyword["vote"], rest)
    match = _best(targets, roster)
    if (match is None or match.is_partial) and _is_a_name(text, keyword, roster):
        return None
    if match is None and re.match(r"[-']\w", rest) and not roster.find(name_key(rest[1:])):
        return None  # "vote-rigging" is another word.
    return match or targets[-1]


def read_vote_tag(text: str, roster: Roster) -> Match | str:
    """`[vote]…[/vote]`, which is shown as "Vote: …", holds the target and nothing else."""
    target = name_key(text.partition(":")[2])
    return roster.find(target) or target


def outcome(reading: Match | str | None, roster: Roster) -> tuple[str | None, Trouble | None]:
    if isinstance(reading, str):
        return None, roster.trouble(reading)
    return (reading.option if reading else None), None


def looks_like_a_vote(text: str, roster: Roster) -> bool:
    """Whether the author may think that they have voted (C12)."""
    for line in map(fold, text.splitlines()):
        if name_key(line).lstrip("# ") == "unvote":
            return True
        for keyword in _ANYWHERE.finditer(line):
            # A tag or a marker that was never closed is still in the text.
            words = re.sub(r"^\]", " ", line[keyword.end() : keyword.end() + _REACH])
            sentence = re.split(r"[,.!?;](?: |$)", words)[0]
            reading = read_ballot(keyword[0] + sentence, roster)
            if isinstance(reading, Match):
                return True
    return False


def _targets(keyword: str, rest: str) -> list[str]:
    """Each place where the name might start: a player may be called ":D" or "For Real"."""
    skips = [_COLON.match(rest), _FOR.match(rest) if keyword == "vote" else None]
    return [name_key(rest), *(name_key(rest[skip.end() :]) for skip in skips if skip)]


def _best(targets: list[str], roster: Roster) -> Match | None:
    """The reading that leaves the least unread. On a tie the name beats the keyword (C13)."""
    matches = [
        match
        for target in targets
        if (match := roster.find(target)) and not (match.is_partial and not targets[-1])
    ]
    return min(matches, key=lambda match: (match.unread, match.is_partial), default=None)


def _is_a_name(text: str, keyword: re.Match[str], roster: Roster) -> bool:
    """**Lynch Mob** is that player's name in bold, not a vote for "Mob" (C13)."""
    key = name_key(text)
    name = roster.leading(key)
    return name is not None and (not name.unread or len(key) - name.unread > keyword.end())


def _after_unvote(rest: str, roster: Roster) -> Match | str:
    """**Unvote, vote Bram** is a change of vote, and its last ballot is the one read (C12)."""
    rest = rest.lstrip(" :@")
    name = roster.leading(rest)
    if name:
        rest = rest[len(rest) - name.unread :]
    change = _CHANGE_OF_VOTE.match(rest)
    reading = read_ballot(rest[change.end() :], roster) if change else None
    return Match(ABSTAIN, 0) if reading is None else reading

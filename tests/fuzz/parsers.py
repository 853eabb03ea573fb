"""The parsers of what strangers type, and the pieces that their input is made of."""

from contextlib import suppress

from games import markup, setups

NAMES = dict(
    enumerate(["Ada", "Ada Lovelace", "Lynch Mob", ":D", "For Real", "*star*", "[b]", "Zoë", "李"])
)
NAMES = {str(seat): name for seat, name in NAMES.items()}

TAGS = ["b", "i", "u", "s", "quote", "spoiler", "code", "url", "vote", "uv", "list", "color", "img"]
TAGS += ["table", "tr", "td"]
ODD = ["\0", "\r", "\ufeff", "\ud800", "\u202e", "\u200b", "\xa0", "\u0301", "\u0316", "ﷺ", "İ"]
POST = [
    *"*_`~[]()<>!#@＠\\|&:;=-+.,\"'/ \t\na1",
    *["**", "***", "__", "~~", "||", "```", "\n\n", "> ", "- ", "1. ", "    ", "## ", "---"],
    *["](", "![", "[a]: ", "picture:", "http://", "www.", "a.org", "&amp;", "&#", "<a ", "<!--"],
    *["[*]", "|-|", "vote ", "unvote", "@Ada"],
    *(form.format(tag) for tag in TAGS for form in ("[{}]", "[/{}]", "[{}=")),
    *NAMES.values(),
    *ODD,
]
VOTE = [
    *" ,.:;/&-@#\"'!?*\na",
    *["vote", "Vote: ", "unvote ", "abstain", "execute ", "lynch", "for ", "and ", "then "],
    *["no one", "no elimination", "## ", "**", "Ad", "Lovelace", "[vote]", "[/vote]"],
    *NAMES.values(),
    *ODD,
]
TOML = [
    *"[]{}=,.\"'#\\ \t\na1-_:",
    *["[[", "]]", '"""', "'''", "a.", "a = ", "{a = ", "\\u0000", "0x", "1e", "inf", "true"],
    *["2020-01-01", "[roles.a]\n", "[[rules]]\n", 'name = "a"\n', "format = 1\n"],
    *ODD,
]


def read_post(text):
    with suppress(markup.PostError):
        return markup.parse(text, NAMES, album="/pictures/")


def read_vote(text):
    read_post(f"vote {text}")
    return read_post(f"**{text}**")


def read_setup(text):
    with suppress(setups.SetupError):
        return setups.load.__wrapped__(text)

"""How a death is told. No night's wording says how, or at whose hand, anyone died (C20)."""

from games.clues.wordings import mark as _

NIGHT_OPENINGS = (
    _("Morning came, and %(victim)s did not come with it."),
    _("They knocked for %(victim)s at first light, and then they stopped knocking."),
    _("When heads were counted at dawn, %(victim)s was the one that would never answer."),
    _("The lamp was still burning when they found %(victim)s."),
    _("Some time before sunrise, the night closed over %(victim)s."),
    _("A place was laid for %(victim)s at breakfast, and quietly cleared away."),
    _("The first to rise found %(victim)s, cold and past all help."),
    _("Nobody heard the last thing that %(victim)s said."),
)

NIGHT_AFTERMATHS = (
    _("The living stood close together, though not too close."),
    _("Everyone had slept soundly, or said so."),
    _("Someone covered the body, and someone else watched who looked away."),
    _("For a long while, nobody wanted to be the first to speak."),
    _("Every face showed grief, and every face was studied."),
)

VOTE_OPENINGS = (
    _("When the talking was over, it was %(victim)s who was led away."),
    _("The day ended, and it ended for good for %(victim)s."),
    _("At dusk the sentence fell on %(victim)s."),
    _("The last of the light saw the last of %(victim)s."),
    _("The crowd parted, and %(victim)s took the short walk that nobody takes twice."),
)

VOTE_AFTERMATHS = (
    _("The rest went home by separate ways."),
    _("Nobody cheered for long."),
    _("Doors were bolted early that evening."),
    _("It was too late by then to wonder aloud."),
)

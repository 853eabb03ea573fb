"""Clues from the shape of the killer's avatar, signature and personal details."""

from games.clues.wordings import mark as _

PARTS: dict[str, tuple[str, ...]] = {
    "avatar.none": (
        _("No avatar was uploaded."),
        _("The killer has never brought a portrait of their own."),
        _(
            "Where the culprit's own picture should hang, there is only the one that came with "
            "the frame."
        ),
    ),
    "avatar.colourless": (
        _("The avatar's main colours are only black, white or grey."),
        _("The killer's portrait would lose little in an old newspaper."),
        _("All the colour has drained from the culprit's likeness."),
    ),
    "avatar.warm": (
        _("The avatar's commonest colour is red, orange or yellow."),
        _("You could warm your hands at the killer's portrait."),
        _("The culprit's likeness was painted mostly from the hot end of the rainbow."),
    ),
    "avatar.cool": (
        _("The avatar's commonest colour is green, blue or purple."),
        _("A chill comes off the colours of the killer's portrait."),
        _("The culprit's likeness was painted mostly from the cold end of the rainbow."),
    ),
    "signature.none": (
        _("There is no signature."),
        _("The killer is one who leaves without a parting word."),
        _("A note was left at the scene, with nothing where the sign-off should be."),
    ),
    "signature.question": (
        _("The signature holds a question mark."),
        _("The killer never leaves without asking something."),
        _("A small hook with a dot beneath it hung from the culprit's parting words."),
    ),
    "signature.exclamation": (
        _("The signature holds an exclamation mark."),
        _("The killer's parting words were loud enough to wake the neighbours."),
        _("The culprit cannot sign off without raising their voice."),
    ),
    "signature.ellipsis": (
        _("The signature holds an ellipsis."),
        _("Three small drops in a row marked the killer's parting words."),
        _("The culprit has a way of trailing off when taking leave."),
    ),
    "signature.comma": (
        _("The signature holds a comma."),
        _("The killer paused for half a breath in the middle of their farewell."),
        _("A tiny tail, dropped between two words, was caught in the culprit's sign-off."),
    ),
    "signature.quotation": (
        _("The signature holds something in quotation marks."),
        _("The killer's parting words sounded borrowed."),
        _("The culprit signs off with words held up in a pair of tongs."),
    ),
    "signature.brackets": (
        _("The signature holds something in round brackets."),
        _("The killer's farewell had an aside, whispered between cupped hands."),
        _("Two crescents shelter part of the culprit's parting words."),
    ),
    "signature.digit": (
        _("The signature holds a digit."),
        _("There was arithmetic in the killer's farewell."),
        _("Something in the culprit's parting words is counted rather than spelt."),
    ),
    "signature.short": (
        _("The signature has four words at most."),
        _("You could count the killer's parting words on one hand and spare the thumb."),
        _("The culprit signs off as though paying by the word."),
    ),
    "signature.long": (
        _("The signature has ten words or more."),
        _("The killer's farewell ran to double figures, word by word."),
        _("The culprit stood in the doorway and said goodbye at some length."),
    ),
    "signature.lines": (
        _("The signature has more than one line."),
        _("The killer's farewell comes down a staircase of lines."),
        _("One line was not enough for the culprit's goodbye."),
    ),
    "signature.lower": (
        _("The signature is all in lower case."),
        _("The killer's parting words were murmured, without one tall letter."),
        _("The culprit signs off without ever touching the shift key."),
    ),
    "signature.unstopped": (
        _("The signature ends with a letter or a digit, and no punctuation."),
        _("The killer's parting words had no stop to hold them in."),
        _("The culprit signs off and leaves the sentence standing open."),
    ),
    "signature.cyrillic": (
        _("The signature has Cyrillic letters."),
        _("The killer's farewell was in letters that Tolstoy could have read."),
        _("A sign-off was found in the alphabet of Sofia and Kyiv."),
    ),
    "details.no_location": (
        _("No location is given."),
        _("The killer left no forwarding address, and never has."),
        _("Nobody can say where the culprit comes from."),
    ),
    "details.no_occupation": (
        _("No occupation is given."),
        _("Nobody knows what the killer does for a living."),
        _("The culprit's hands bear the marks of no declared trade."),
    ),
    "details.no_interests": (
        _("No interests are given."),
        _("If the killer has a pastime besides this one, they do not admit to it."),
        _("The culprit's idle hours are a blank page."),
    ),
    "details.no_motto": (
        _("No motto is given."),
        _("The killer marches under a banner with nothing written on it."),
        _("The scroll beneath the culprit's coat of arms is bare."),
    ),
    "details.complete": (
        _("Location, occupation, interests and motto are all given."),
        _("The killer's papers are in perfect order, with every blank filled in."),
        _("The culprit answers every personal question, like one with nothing to hide."),
    ),
    "details.many_interests": (
        _("Three or more interests are listed."),
        _("The killer found time for this among at least three other pastimes."),
        _("The culprit juggles hobbies, with three or more in the air."),
    ),
    "details.long_location": (
        _("The location has more than one word."),
        _("It takes more than one word to say where the killer went home to."),
        _("The culprit's address would not go into a one-word telegram."),
    ),
    "details.shared_initial": (
        _("The name starts with the same letter as the location or the occupation."),
        _("One initial serves for the killer's name and for their home or trade."),
        _("The culprit's name begins as their address does, or else their work."),
    ),
}

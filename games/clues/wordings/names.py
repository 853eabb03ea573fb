"""Clues from the killer's name. `%(n)s` is a number in words, `%(letter)s` a capital."""

from games.clues.wordings import mark as _

NAMES: dict[str, tuple[str, ...]] = {
    "name.length": (
        _("The name has exactly %(n)s letters."),
        _("There were %(n)s candles at the scene, one for each letter of a name."),
        _("Someone had chalked %(n)s blanks on the wall, as for a game of guess-the-name."),
        _("A name was scraped off the door letter by letter, leaving %(n)s scars."),
    ),
    "name.shorter": (
        _("The name has fewer than %(n)s letters."),
        _("The killer's name would not fill a row of %(n)s boxes."),
        _("Given %(n)s letter tiles, the killer spelt a name and had some to spare."),
        _("A clerk began to spell the culprit's name and was done before the count of %(n)s."),
    ),
    "name.longer": (
        _("The name has more than %(n)s letters."),
        _("The killer began to sign, but the ink gave out after %(n)s letters."),
        _("A tag with room for %(n)s letters was thrown away as too small for its owner."),
        _("A witness got %(n)s letters into the name and dared go no further."),
    ),
    "name.odd": (
        _("The name has an odd number of letters."),
        _("The letters of the killer's name left in pairs, and one walked alone."),
        _("Fold the culprit's name in half and the crease runs through a letter."),
    ),
    "name.even": (
        _("The name has an even number of letters."),
        _("The letters of the killer's name left two by two, with none left over."),
        _("A name card was torn in half, with as many letters on one piece as on the other."),
    ),
    "name.digit": (
        _("The name holds a digit."),
        _("Whoever did this is partly a name and partly a number."),
        _("A witness tried to spell the culprit and ended up counting."),
    ),
    "name.words": (
        _("The name has a space in it."),
        _("A witness had to draw breath in the middle of the killer's name."),
        _("The culprit's name has a gap in it, wide enough for a draught."),
    ),
    "name.symbol": (
        _("The name holds a punctuation mark or a symbol."),
        _("There is a splinter in the killer's name that is neither letter nor number."),
        _("Part of the culprit's name can be written but never spoken."),
    ),
    "name.lower": (
        _("The name is all in lower case."),
        _("Every letter of the killer's name keeps its head down."),
        _("The culprit goes by a name too modest for a capital."),
    ),
    "name.capitals": (
        _("The name has more than one capital letter."),
        _("Seen from afar, the killer's name has more than one tower."),
        _("One capital was not enough for whoever did this."),
    ),
    "name.cyrillic": (
        _("The name has Cyrillic letters."),
        _("Saint Cyril would have known the letters on the dropped name tag."),
        _("The culprit's name is written in the alphabet of Pushkin."),
    ),
    "name.double": (
        _("The name has the same letter twice in a row."),
        _("Twins stand shoulder to shoulder in the killer's name."),
        _("The pen that wrote the culprit's name stuttered on one letter."),
    ),
    "name.unrepeated": (
        _("No letter comes twice in the name."),
        _("The killer's name never steps on the same letter twice."),
        _("A single set of alphabet blocks was enough to spell the culprit."),
    ),
    "name.same_ends": (
        _("The name's first and last letters are the same."),
        _("The letters of the killer's name leave by the door that they came in by."),
        _("The letters of the culprit's name are a snake biting its own tail."),
    ),
    "name.has": (
        _("The name holds the %(script)s letter %(letter)s, with or without an accent."),
        _("A %(script)s %(letter)s, shaken loose from somebody's name, lay on the floor."),
        _("On a scorched name tag, only a %(script)s %(letter)s could still be read."),
        _("The victim tore one letter from the killer's name: a %(script)s %(letter)s."),
        _("The blotter had kept a single letter of a name, a %(script)s %(letter)s."),
    ),
    "name.lacks": (
        _("The name could hold the %(script)s letter %(letter)s, but does not."),
        _("The killer typed a name and never missed the broken %(script)s %(letter)s."),
        _("The culprit spelt a name in blocks and had no use for the %(script)s %(letter)s."),
        _("Someone stencilled their name nearby, and the %(script)s %(letter)s stayed clean."),
        _("Search the guilty name from end to end: it hides no %(script)s %(letter)s."),
    ),
    "name.first": (
        _("The name's first letter is the %(script)s %(letter)s."),
        _("A dropped handkerchief was embroidered with a %(script)s %(letter)s."),
        _("The victim began to write a name and got as far as a %(script)s %(letter)s."),
        _("The register lay open at the %(script)s %(letter)s, with one entry torn out."),
    ),
    "name.last": (
        _("The name's last letter is the %(script)s %(letter)s."),
        _("The door shut on the tail of a name and clipped off a %(script)s %(letter)s."),
        _("A name was wiped from the glass, all but its final %(script)s %(letter)s."),
        _("The last letter to leave the scene was a %(script)s %(letter)s."),
    ),
    "name.vowels": (
        _("The name has exactly %(n)s vowels, not counting Y or Й."),
        _("The echo lost the consonants of the killer's name and returned %(n)s vowels."),
        _("Boil the culprit's name down to its vowels and %(n)s remain."),
    ),
    "name.vowel_first": (
        _("The name's first letter is a vowel."),
        _("The killer's name begins with an open mouth."),
        _("No consonant guards the front door of the culprit's name."),
    ),
    "name.vowel_last": (
        _("The name's last letter is a vowel."),
        _("The killer's name ends on a letter that could be sung all day."),
        _("The culprit's name leaves its back door open, with no consonant to shut it."),
    ),
    "name.consonant_ends": (
        _("The name's first and last letters are both consonants."),
        _("The killer's name is bolted at both ends, with no vowel at either door."),
        _("The culprit's name neither starts nor ends with an open mouth."),
    ),
    "name.early": (
        _("The name starts with one of the first six letters of its alphabet."),
        _("At an alphabetical roll call, the killer never has long to wait."),
        _("The culprit's file was pulled from the very front of the cabinet."),
    ),
    "name.late": (
        _("The name starts with one of the last eight letters of its alphabet."),
        _("At an alphabetical roll call, the killer has time for a nap."),
        _("The culprit's file was pulled from the very back of the cabinet."),
    ),
}

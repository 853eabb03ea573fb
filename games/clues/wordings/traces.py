"""Things left at the scene, for a theme or a colour, and the sentences that place them."""

from games.clues.wordings import mark as _

# Where in the profile the trace comes from. `%(trace)s` is one of the things below.
PLACINGS: dict[str, tuple[str, ...]] = {
    "name": (
        _("The name touches on %(subject)s."),
        _("Speak the killer's name and you may think of %(trace)s."),
        _("Something in the culprit's name left behind %(trace)s."),
        _("Those who heard the guilty name dreamt afterwards of %(trace)s."),
    ),
    "avatar": (
        _("The avatar, or its description, shows %(subject)s."),
        _("By the body they found %(trace)s, as if fallen from the killer's portrait."),
        _("The culprit's likeness brushed the wall in passing and left %(trace)s."),
        _("A witness saw the killer's picture, and recalls only %(trace)s."),
    ),
    "signature": (
        _("The signature touches on %(subject)s."),
        _("The killer's parting words left behind %(trace)s."),
        _("Where the culprit signed off, they found %(trace)s."),
        _("The farewell at the foot of the note put its readers in mind of %(trace)s."),
    ),
    "details": (
        _("The personal details touch on %(subject)s."),
        _("The killer's everyday life followed them here and left %(trace)s."),
        _("Out of the culprit's private affairs came %(trace)s."),
        _("Anyone who looks into the killer's background will understand %(trace)s."),
    ),
}

# The subject in plain words, then its traces.
TRACES: dict[str, tuple[str, ...]] = {
    "theme.animals": (
        _("animals"),
        _("signs of a creature that was not human"),
        _("a page torn from a bestiary"),
        _("a ticket for the ark, one of a pair"),
    ),
    "theme.birds": (
        _("birds"),
        _("a broken eggshell"),
        _("a flutter of wings"),
        _("an empty nest"),
    ),
    "theme.water": (
        _("water, or life on it"),
        _("a spreading puddle"),
        _("a strand of wet weed"),
        _("a coil of dripping rope"),
    ),
    "theme.music": (
        _("music"),
        _("a half-hummed tune"),
        _("the echo of a last note"),
        _("five ruled lines dotted with ink"),
    ),
    "theme.books": (
        _("books"),
        _("a dog-eared page"),
        _("a ribbon for keeping one's place"),
        _("a cracked leather spine"),
    ),
    "theme.food": (
        _("food"),
        _("a scatter of crumbs"),
        _("a greasy napkin"),
        _("a dusting of flour"),
    ),
    "theme.drink": (
        _("drinks"),
        _("a ring left by a cup"),
        _("a few dregs"),
        _("a sodden coaster"),
    ),
    "theme.weather": (
        _("the weather"),
        _("a falling barometer"),
        _("an umbrella blown inside out"),
        _("a spinning vane"),
    ),
    "theme.winter": (
        _("winter and the cold"),
        _("a lost mitten"),
        _("a melting icicle"),
        _("a breath that hung white in the air"),
    ),
    "theme.night": (
        _("the night"),
        _("a patch of dark that outstayed the dawn"),
        _("an unslept-in bed"),
        _("a lamp lit very late"),
    ),
    "theme.space": (
        _("the stars and space"),
        _("a chart of the heavens"),
        _("a pinch of meteor dust"),
        _("a light from very far away"),
    ),
    "theme.machines": (
        _("machines"),
        _("a smear of oil"),
        _("a loose cog"),
        _("a twist of copper wire"),
    ),
    "theme.sport": (
        _("sport"),
        _("the sound of someone out of breath from training"),
        _("a sweat-soaked towel"),
        _("a medal on a ribbon"),
    ),
    "theme.travel": (
        _("travel"),
        _("a one-way ticket"),
        _("a much-folded map"),
        _("a worn-out boot heel"),
    ),
    "theme.plants": (
        _("plants"),
        _("a crushed leaf"),
        _("a few spilt seeds"),
        _("a smudge of pollen"),
    ),
    "theme.mountains": (
        _("mountains"),
        _("a breath of thin air"),
        _("a small cairn"),
        _("a slither of scree"),
    ),
    "theme.fire": (
        _("fire"),
        _("a curl of smoke"),
        _("a spent match"),
        _("a heap of warm ash"),
    ),
    "theme.art": (
        _("the visual arts"),
        _("an empty easel"),
        _("a gallery label"),
        _("a gilt frame"),
    ),
    "theme.stage": (
        _("stage and screen"),
        _("a ripple of applause"),
        _("a scrap of velvet curtain"),
        _("a stub for the front row"),
    ),
    "theme.games": (
        _("games"),
        _("a stray pawn"),
        _("a tally of wins and losses"),
        _("a well-thumbed rulebook"),
    ),
    "theme.learning": (
        _("study and science"),
        _("a stub of chalk"),
        _("a sheet of marked homework"),
        _("a trail of footnotes"),
    ),
    "theme.medicine": (
        _("medicine"),
        _("a whiff of antiseptic"),
        _("a neatly rolled bandage"),
        _("an illegible prescription"),
    ),
    "theme.magic": (
        _("magic and legend"),
        _("a circle of runes"),
        _("a snapped wand"),
        _("the tail end of a spell"),
    ),
    "theme.time": (
        _("time"),
        _("a faint ticking"),
        _("a thin trickle of sand"),
        _("a stopped pendulum"),
    ),
    "colour.red": (
        _("the colour red"),
        _("a thread the colour of poppies"),
        _("a glint of ruby"),
        _("a fleck of crimson"),
    ),
    "colour.orange": (
        _("the colour orange"),
        _("a thread the colour of marigolds"),
        _("a glint of amber"),
        _("a fleck of tangerine"),
    ),
    "colour.yellow": (
        _("the colour yellow"),
        _("a thread the colour of buttercups"),
        _("a smear like egg yolk"),
        _("a fleck of lemon"),
    ),
    "colour.green": (
        _("the colour green"),
        _("a thread the colour of new grass"),
        _("a glint of emerald"),
        _("a fleck of jade"),
    ),
    "colour.blue": (
        _("the colour blue"),
        _("a thread the colour of cornflowers"),
        _("a glint of sapphire"),
        _("a fleck of cobalt"),
    ),
    "colour.purple": (
        _("the colour purple"),
        _("a thread the colour of plums"),
        _("a glint of amethyst"),
        _("a fleck of violet"),
    ),
    "colour.pink": (
        _("the colour pink"),
        _("a thread the colour of flamingos"),
        _("a smear like candyfloss"),
        _("a faint blush"),
    ),
    "colour.brown": (
        _("the colour brown"),
        _("a thread the colour of chestnuts"),
        _("a smear like cocoa"),
        _("a fleck of umber"),
    ),
    "colour.black": (
        _("the colour black"),
        _("a thread the colour of coal"),
        _("a smear like tar"),
        _("a fleck of ebony"),
    ),
    "colour.white": (
        _("the colour white"),
        _("a thread the colour of milk"),
        _("a glint of pearl"),
        _("a fleck of ivory"),
    ),
    "colour.grey": (
        _("the colour grey"),
        _("a thread the colour of slate"),
        _("a glint of pewter"),
        _("a smear like pencil lead"),
    ),
}

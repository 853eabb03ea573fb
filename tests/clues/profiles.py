"""Made-up profiles, for the tests and the benchmark. Each text is labelled with its themes."""

from games.clues import Profile

NAMES = dict.fromkeys(
    [
        *["Orla", "Bram", "Tansy", "Kit10", "Marlow", "Old Pike", "Zoë", "the_real_jo", "ANNA"],
        *["Xx_Vex_xX", "quill", "Uma", "Ebony", "Ruby", "Wilhelmina", "J.R.", "Otto", "Sky", "B"],
        *["Алиса", "Фёдор", "Юлия", "Старый Пень", "женя2000", "Анна", "Эхо", "李", "Νίκος", "404"],
    ],
    "",
) | {"NightOwl": "night animals birds", "Чёрный кот": "animals", "tea witch": "drink magic"}
DESCRIPTIONS = {
    "": "",
    "A fox asleep in the snow": "animals weather winter",
    "My face, squinting": "",
    "Two robots playing chess": "machines games",
    "A lighthouse at dusk": "water night",
    "Кошка на фоне гор": "animals mountains",
    "Сова с книгой": "animals birds books",
    "Дракон и пламя": "magic fire",
}
SIGNATURES = {
    "": "",
    "Who, me?": "",
    "no rest for the wicked": "",
    "Trust nobody... except the cook!": "food",
    '"All that glitters" (and so on)': "",
    "Won 3 games, lost 11.\nStill here.": "games",
    "If you can hear the music from here, you are already standing far too close.": "music",
    "Тише едешь — дальше будешь.": "",
    "Кто не спит ночью, тот пьёт чай!": "night drink",
    "A category of scattered carpets": "",
}
LOCATIONS = {"": "", "Leeds": "", "By the sea": "water", "Омск": "", "Нижний Новгород": ""}
OCCUPATIONS = {
    "": "",
    "Nurse": "medicine",
    "Baker": "food",
    "Accountant": "",
    "Программист": "machines",
    "Учитель физики": "learning",
}
INTERESTS = {
    "": "",
    "football, films, gardening": "sport stage plants",
    "Astronomy and dogs": "space animals",
    "knitting": "",
    "походы, гитара, живопись": "travel music art",
}
MOTTOS = {"": "", "Never twice": "", "Tomorrow, perhaps": "time", "Всему своё время": "time"}
COLOURS = "red orange yellow green blue purple pink brown black white grey".split()  # noqa: SIM905
THEMES = NAMES | DESCRIPTIONS | SIGNATURES | LOCATIONS | OCCUPATIONS | INTERESTS | MOTTOS


def cast(rng, size=15):
    fields = (DESCRIPTIONS, SIGNATURES, LOCATIONS, OCCUPATIONS, INTERESTS, MOTTOS)
    return {
        f"seat-{number}": Profile(
            name,
            tuple(rng.sample(COLOURS, rng.randint(0, 3))),
            *(rng.choice(list(field)) for field in fields),
        )
        for number, name in enumerate(rng.sample(list(NAMES), size))
    }

"""Judges a clue as a player would, sharing no code with the clue writer."""

import re

from tests.clues.profiles import THEMES

VOWELS = "aeiouаеёиоуыэюя"
CONSONANTS = "bcdfghjklmnpqrstvwxzбвгджзклмнпрстфхцчшщ"


def is_true(key, profile):
    kind, _, argument = key.partition(":")
    family, _, what = kind.partition(".")
    details = [profile.location, profile.occupation, profile.interests, profile.motto]
    if family == "theme":
        texts = {
            "name": [profile.name],
            "avatar": [profile.avatar_description],
            "signature": [profile.signature],
            "details": details,
        }[argument]
        return any(what in THEMES[text].split() for text in texts)
    if family == "colour":
        return what in profile.colours
    judge = {"name": _name, "avatar": _avatar, "signature": _signature, "details": _details}
    return bool(judge[family](profile, argument)[what])


def _name(profile, argument):
    name = profile.name
    letters = re.sub(r"[\W\d_]", "", name.lower().replace("ë", "e"))
    first, last = letters[:1] or "?", letters[-1:] or "?"
    number = int(argument) if argument.isdigit() else 0
    cyrillic = bool(re.search("[а-я]", letters))
    return {
        "length": len(letters) == number,
        "shorter": len(letters) < number,
        "longer": len(letters) > number,
        "odd": len(letters) % 2 == 1,
        "even": letters and len(letters) % 2 == 0,
        "digit": re.search("[0-9]", name),
        "words": len(name.split()) > 1,
        "symbol": re.search(r"[^\w ]|_", name),
        "lower": name == name.lower() != name.upper(),
        "capitals": len(re.findall("[A-ZА-Я]", name)) > 1,
        "cyrillic": cyrillic,
        "double": re.search(r"([^\W\d_])\1", name.lower()),
        "unrepeated": len(letters) > 2 and not re.search(r"(.).*\1", letters),
        "same_ends": re.fullmatch(r"(.).+\1", letters),
        "has": argument in letters,
        "lacks": argument not in letters and argument.isascii() != cyrillic,
        "first": first == argument,
        "last": last == argument,
        "vowels": len(re.findall(f"[{VOWELS}]", letters)) == number,
        "vowel_first": first in VOWELS,
        "vowel_last": last in VOWELS,
        "consonant_ends": first in CONSONANTS and last in CONSONANTS,
        "early": first in "abcdefабвгде",
        "late": first in "stuvwxyzшщъыьэюя",
    }


def _avatar(profile, _):
    main = "".join(profile.colours[:1])
    return {
        "none": not main,
        "colourless": main and all(each in "black white grey" for each in profile.colours),
        "warm": main in ("red", "orange", "yellow"),
        "cool": main in ("green", "blue", "purple"),
    }


def _signature(profile, _):
    text = profile.signature
    words = len(re.findall(r"\w+", text))
    marks = {"question": "?", "exclamation": "!", "ellipsis": "...", "comma": ","}
    marks |= {"quotation": '"', "brackets": "(", "lines": "\n"}
    return {what: mark in text for what, mark in marks.items()} | {
        "none": text == "",
        "digit": re.search("[0-9]", text),
        "short": 0 < words < 5,
        "long": words > 9,
        "lower": text and text == text.lower(),
        "unstopped": re.search(r"\w\Z", text),
        "cyrillic": re.search("[а-я]", text),
    }


def _details(profile, _):
    fields = ["location", "occupation", "interests", "motto"]
    blank = {f"no_{field}": getattr(profile, field) == "" for field in fields}
    return blank | {
        "complete": not any(blank.values()),
        "many_interests": profile.interests.count(",") >= 2,
        "long_location": " " in profile.location,
        "shared_initial": profile.name[0].upper() in profile.location[:1] + profile.occupation[:1],
    }

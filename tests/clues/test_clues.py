import random
import re
from collections import Counter

import pytest

from games.clues import Profile, candidates, choose_clue, holds, missing_for_clues, tell_death
from games.clues.lexicon import THEMES
from games.clues.wordings.traces import TRACES
from tests.clues.profiles import COLOURS, cast
from tests.clues.reader import is_true


def clues_of(killers, profiles, rng):
    clues = []
    for killer in killers:
        used = [clue.key for clue in clues]
        clues.append(choose_clue(killer, profiles, suspects=profiles, used=used, rng=rng))
    return clues


@pytest.fixture(scope="module", params=[20, pytest.param(100, marks=pytest.mark.slow)])
def games(request):
    """Twelve clues in each game, to the same four killers."""
    played = []
    for seed in range(request.param):
        rng = random.Random(seed)
        profiles = cast(rng)
        killers = rng.choices(list(profiles)[:4], k=12)
        played.append((profiles, killers, clues_of(killers, profiles, rng)))
    return played


def test_m21_every_clue_is_true_of_its_killer_and_of_just_those_that_it_lists(games):
    for profiles, killers, clues in games:
        for killer, clue in zip(killers, clues, strict=True):
            assert killer in clue.fits
            assert set(clue.fits) == {s for s in profiles if is_true(clue.key, profiles[s])}, clue


def test_no_clue_quotes_a_name(games):
    for profiles, _, clues in games:
        names = "|".join(re.escape(profile.name) for profile in profiles.values())
        assert not [c for c in clues if re.search(rf"(?i)(?<!\w)({names})(?!\w)", c.text)]


def test_no_fact_or_wording_comes_twice_in_a_game(games):
    for _, _, clues in games:
        wordings = {re.sub(r"(Latin|Cyrillic) \w\b", "", clue.text) for clue in clues}
        assert len({clue.key for clue in clues}) == len(wordings) == len(clues)


def test_nearly_every_clue_fits_two_to_four_others_and_none_convicts(games):
    others = Counter(len(clue.fits) - 1 for _, _, clues in games for clue in clues)
    assert others[2] + others[3] + others[4] > 0.9 * others.total()
    assert others[0] == 0


def test_clues_come_from_every_part_of_a_profile(games):
    sources = Counter(clue.source for _, _, clues in games for clue in clues)
    assert set(sources) == {"name", "avatar", "signature", "details"}
    assert min(sources.values()) > 0.1 * sources.total()


def test_every_candidate_is_true_and_a_whole_sentence():
    for seed in range(4):
        profiles = cast(random.Random(seed))
        for killer, profile in profiles.items():
            for clue in candidates(killer, profiles, profiles, []):
                assert is_true(clue.key, profile), clue
                assert re.fullmatch(r"[A-Z][^%.]+\.", clue.text), clue
                assert re.fullmatch(r"[A-Z][^%.]+\.", clue.why), clue


def test_the_best_candidate_is_judged_among_the_suspects_only():
    profiles = cast(random.Random(1))
    suspects = list(profiles)[:7]
    best, second, *_ = candidates("seat-0", profiles, suspects, [])
    assert 3 <= len(set(best.fits) & set(suspects)) <= 5
    later = {clue.key for clue in candidates("seat-0", profiles, suspects, [best.key])}
    assert best.key not in later
    assert second.key in later


def test_a_word_of_one_profile_alone_is_never_used():
    def texts(signature):
        profiles = {"a": Profile("Orla", signature=signature), "b": Profile("Bram")}
        return " ".join(clue.text for clue in candidates("a", profiles, profiles, []))

    assert "portrait" in texts("Hello") or "picture" in texts("Hello")
    assert not re.search("portrait|picture", texts("A portrait is a picture"))


@pytest.mark.parametrize("name", ["Jo", "Ян", "李", "404"])
def test_a_bare_profile_has_clues_for_a_long_game(name):
    profiles = cast(random.Random(2), 14) | {"killer": Profile(name)}
    clues = clues_of(["killer"] * 30, profiles, random.Random(2))
    assert len({clue.key for clue in clues}) == len({clue.text for clue in clues}) == 30


def test_a_death_still_gets_a_true_clue_when_every_fact_is_used():
    profiles = {"killer": Profile("Jo")}
    assert holds(clues_of(["killer"] * 90, profiles, random.Random(3))[-1].key, profiles["killer"])


def test_c16_the_same_dice_give_the_same_clue():
    profiles = cast(random.Random(4))
    backwards = dict(reversed(profiles.items()))
    once, again = (
        clues_of(["seat-1"] * 5, each, random.Random(4)) for each in (profiles, backwards)
    )
    assert [clue.text for clue in once] == [clue.text for clue in again]


@pytest.mark.parametrize(
    ("text", "theme", "touches"),
    [
        *[
            ("PUPPIES!", "animals", True),
            ("foxes", "animals", True),
            ("catalogue", "animals", False),
        ],
        *[("с котами", "animals", True), ("который", "animals", False), ("ежи", "animals", True)],
        *[("у моря", "water", True), ("водка", "water", False), ("в горах", "mountains", True)],
        *[("горе", "mountains", False), ("еду домой", "food", False), ("cares", "machines", False)],
    ],
)
def test_a_theme_is_seen_in_whole_words_in_any_inflection(text, theme, touches):
    assert holds(f"theme.{theme}:signature", Profile("Jo", signature=text)) == touches


def test_every_theme_and_colour_has_its_wordings():
    assert set(TRACES) == {f"theme.{t}" for t in THEMES} | {f"colour.{c}" for c in COLOURS}


def test_m23_a_bare_profile_is_told_what_to_add():
    assert len(missing_for_clues(Profile("Jo", signature=" . ", motto="\u3164"))) == 2
    assert missing_for_clues(Profile("Jo", motto="Вперёд")) == ["an avatar or a signature"]
    assert missing_for_clues(Profile("Jo", colours=("red",), location="Омск")) == []


@pytest.mark.parametrize("by_vote", [True, False])
def test_a_death_is_told_in_a_few_sentences_and_in_several_ways(by_vote):
    def tell(seed, hint="", clue=""):
        return tell_death("100%s", by_vote=by_vote, hint=hint, clue=clue, rng=random.Random(seed))

    assert len({tell(seed).split(".")[0] for seed in range(30)}) >= 5
    for seed in range(30):
        assert tell(seed).count(".") == 2
        assert "100%s" in tell(seed)
        assert tell(seed, "A hint.", "A clue.") == tell(seed).replace(". ", ". A hint. A clue. ")

import hashlib
import hmac
from collections import Counter
from fractions import Fraction

import pytest

from games import serialising
from games.engine import SecretDice, deal
from tests.engine.playing import definition


def test_anyone_can_check_a_roll_as_the_docs_say():
    for secret in map(str, range(50)):
        digest = hmac.new(secret.encode(), b'["N1","kill:roulette","4","4"]', hashlib.sha256)
        expected = int(digest.hexdigest(), 16) * 6 >> 256

        odds = [Fraction(1, 6)] * 6
        assert SecretDice(secret).choose("N1", "kill:roulette", ["4", "4"], odds) == expected


def test_dice_keep_their_secret_out_of_logs():
    assert "hush" not in repr(SecretDice("hush"))


def test_a_deal_favours_no_seat_and_no_variant():
    cast, seats = definition("classic").casts["c9"].cast(7), list("abcdefg")

    deals = [deal(cast, seats, SecretDice(str(n))) for n in range(1400)]

    goons = Counter(seat for each in deals for seat in seats if each[seat].team == "mafia")
    variants = Counter(frozenset(casting.role for casting in each.values()) for each in deals)
    assert all(340 < goons[seat] < 460 for seat in seats)
    assert len(variants) == 4
    assert all(290 < count < 410 for count in variants.values())


def test_a_deal_needs_as_many_seats_as_the_cast():
    with pytest.raises(ValueError, match="7 different seats"):
        deal(definition("classic").casts["c9"].cast(7), list("abcdeff"), SecretDice("any"))


def test_a_cast_survives_the_database():
    cast = definition("classic").casts["matrix6"].cast(9)

    assert serialising.load_cast(serialising.dump_cast(cast)) == cast

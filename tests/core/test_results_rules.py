"""Topics, and what may be concluded from results."""

import math
import random
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

import pytest

from bench import results as simulation
from core.contracts.base import Platform
from core.contracts.items import Tier
from core.contracts.results import Age, Edge, Format, Lessons, PostResult
from core.contracts.stories import Profile
from core.preferences import Preferences
from core.results.learning import learn
from core.results.topics import is_about, topics_of
from core.stories.rank import rank

SLOTS = Preferences().slots


@pytest.mark.parametrize(
    ("headline", "topics"),
    [
        ("GTA VI map has leaked", ["Grand Theft Auto", "leaks"]),
        ("Ashen Tide Sequel Announced For PS5", ["Ashen Tide", "PlayStation"]),
        ("Hero baru MLBB hadir di turnamen", ["Mobile Legends", "esports", "mobile"]),
        ("Free Fire gets a new map", ["Free Fire", "mobile"]),
        ("Pokemon cards sell out", ["Pokémon"]),
        ("", []),
    ],
)
def test_a_headline_has_its_names_and_themes(headline, topics):
    assert topics_of(headline) == topics
    assert all(is_about(headline, topic) for topic in topics)


def test_a_plain_word_is_not_the_game_of_that_name():
    assert is_about("Remedy dates Control 2", "Control")
    assert not is_about("Players lose control of their saves", "Control")


def history(change, days=40):
    """Six posts a day. `change(post, day)` gives each its traits, and a factor for its views."""
    luck = random.Random(7)
    for number in range(days * len(SLOTS)):
        day, slot = divmod(number, len(SLOTS))
        at = datetime.combine(date(2027, 1, 1) + timedelta(days=day), SLOTS[slot], UTC)
        topic = "A" if luck.random() < 0.25 else "B"
        post = PostResult(number, number, Platform.X, "one", at, Format.CARD, [topic], {})
        post, factor = change(post, day)
        views = round(1000 * factor * luck.lognormvariate(0, 0.3))
        yield replace(post, at_age=dict.fromkeys(post.at_age or [Age.DAY], views))


def on_a(factor, **traits):
    return lambda post, _: (replace(post, **traits), factor) if post.topics == ["A"] else (post, 1)


@pytest.mark.parametrize(
    "change",
    [
        on_a(3, format=Format.CAROUSEL),
        on_a(3, format=Format.STORY),
        on_a(3, account="larger"),
        on_a(3, platform=Platform.INSTAGRAM),
        on_a(3, at_age={Age.THREE_DAYS: 0}),
        on_a(3, at_age={Age.OTHER: 0}),
        lambda post, day: (replace(post, topics=["A" if day > 30 else "B"]), math.exp(day / 15)),
        lambda post, day: (post, 1000 if post.topics == ["A"] and day == 20 else 1),
    ],
    ids=["format", "story", "account", "platform", "age", "late", "growth", "viral"],
)
def test_a_topic_gets_no_credit_for_what_else_sets_its_posts_apart(change):
    assert learn(history(change), SLOTS) == Lessons()


def test_a_gain_is_shrunk_and_a_few_posts_prove_nothing():
    assert 1.7 < learn(history(on_a(2)), SLOTS).topics["A"].ratio < 2.2
    assert learn(history(on_a(10), days=4), SLOTS) == Lessons()


def test_a_slot_gets_no_credit_for_the_topic_that_is_posted_in_it():
    def change(post, day):
        is_a = post.topics == ["A"] or (post.posted_at.hour == 7 and day % 4)
        evening = 2 if post.posted_at.hour == 19 else 1
        return replace(post, topics=["A" if is_a else "B"]), (3 if is_a else 1) * evening

    lessons = learn(history(change), SLOTS)
    assert (list(lessons.topics), list(lessons.slots)) == (["A"], [time(19)])


def test_trust_freshness_and_muting_outweigh_results():
    def ranked(tier=Tier.PRESS, hours=2, ratio=None, **preferences):
        well = ratio and ("esports", Edge(ratio=ratio, posts=40))
        age, chosen = timedelta(hours=hours), Preferences(**preferences)
        return rank(Profile(tier=tier), "Grand final", age, chosen, does_well=well)

    assert ranked().score < ranked(ratio=1.3).score < ranked(ratio=2).score
    assert ranked(ratio=50).score < ranked(Tier.OFFICIAL).score
    assert ranked(hours=10, ratio=50).score < ranked().score
    assert ranked(ratio=50, muted_topics=["final"]) == ranked(muted_topics=["final"])


def test_in_a_simulated_outlet_a_topic_that_does_twice_as_well_rises_within_30_posts():
    assert sum(simulation.posts_until_it_rises(seed, 0.75, 30) <= 30 for seed in range(8)) >= 6


def test_in_a_simulated_outlet_luck_alone_teaches_nothing():
    assert not any(simulation.false_alarm(seed, 1.0) for seed in range(3))

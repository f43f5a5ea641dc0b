"""Ninety mornings at a simulated outlet, through the real topics, rules and ranking.

    python -m bench.results [FIRST_SEED] [SEEDS]

Each morning 30 stories are ranked, and the best 12 are posted on both platforms. A post's log
views are its account's size, which grows, plus its format's effect, plus luck. Luck is Student's t
with four degrees of freedom, so a post with ten times the usual views is no rarity. Of its
variance, 10% is the day's, 40% the story's on both platforms, and 50% the post's own.
Games come in bursts, carousels come in halfway through, and a tenth of the readings are missed.
"""

import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from functools import cache
from statistics import median

import numpy as np

from core.contracts.base import Platform
from core.contracts.items import Tier
from core.contracts.results import Age, Format, Lessons, PostResult
from core.contracts.stories import Profile
from core.preferences import Preferences
from core.results.learning import learn
from core.results.topics import doing_well, topics_of
from core.stories.rank import rank

DAYS, STORIES, POSTED = 90, 30, 12
NOISES = (0.5, 0.75, 1.0)
TOPIC, TOPIC_SHARE, WITHIN_POSTS = "Ashen Tide", 0.08, 30
GAMES = (
    "GTA 6", "Mobile Legends", "Fortnite", "Minecraft", "Zelda", "Free Fire", "Elden Ring",
    "Palworld", "Valorant", "Roblox", "Diablo", "Final Fantasy", "Helldivers", "Warframe",
    "Resident Evil", "Tekken", "Stardew Valley", "Halo", "Fallout", "Terraria",
)  # fmt: skip
HEADLINES = (
    "{} gets a new patch", "{} tournament begins", "{} release date is set", "{} map has leaked",
    "{} movie finds a director", "{} is free this weekend", "{} comes to Xbox", "{} comes to PS5",
    "{} passes a sales record", "{} shows a new trailer", "{} studio confirms layoffs",
)  # fmt: skip
FORMATS = {Format.CARD: 1, Format.CAROUSEL: 1.4, Format.ROUND_UP: 0.7}
SIZES = dict(zip(Platform, (800, 2000), strict=True))
READ_AFTER = {Age.DAY: (timedelta(days=1), 0.8), Age.THREE_DAYS: (timedelta(days=3), 1)}
PREFERENCES = Preferences()
START = datetime(2027, 1, 4, 6, 30, tzinfo=PREFERENCES.zone)
topics_in = cache(topics_of)


@dataclass(frozen=True)
class Story:
    headline: str
    profile: Profile
    age: timedelta


@dataclass(frozen=True)
class Morning:
    lessons: Lessons
    posts_on_topic: int  # before this morning, whether their figures are in or not
    topic_rose: bool  # a story on it stands higher than it would without results


def mornings(
    seed: int, noise: float, topic_gain: float = 1, slot_gains: dict[time, float] | None = None
) -> Iterator[Morning]:
    random = np.random.default_rng(seed)
    popularity = 1 / np.arange(1, len(GAMES) + 1)
    growth = dict(zip(Platform, np.log(random.uniform(1, 4, len(Platform))) / DAYS, strict=True))
    posts: list[PostResult] = []
    on_topic = 0

    def luck(share: float) -> float:
        return noise * math.sqrt(share / 2) * random.standard_t(4)  # whose variance is 2

    for day in range(DAYS):
        now = START + timedelta(days=day)
        if day % 4 == 0:
            in_the_news = popularity * random.lognormal(0, 1, len(GAMES))
        lessons = learn([_as_known(post, now) for post in posts], PREFERENCES.slots)
        stories = [_story(random, in_the_news) for _ in range(STORIES)]
        listed = _ranked(stories, lessons)
        plain = _ranked(stories, Lessons()) if lessons.topics else listed
        rose = any(TOPIC in s.headline and listed.index(s) < plain.index(s) for s in stories)
        yield Morning(lessons, on_topic, rose and TOPIC in lessons.topics)

        todays_luck = luck(0.1)
        for place, story in enumerate(listed[:POSTED]):
            slot = PREFERENCES.slots[place * len(PREFERENCES.slots) // POSTED]
            at = datetime.combine(now.date(), slot, now.tzinfo)
            chances = (0.6, 0.32, 0.08) if day > DAYS / 2 else (0.87, 0.05, 0.08)
            form = list(FORMATS)[random.choice(len(FORMATS), p=chances)]
            topics = [] if form is Format.ROUND_UP else topics_in(story.headline)
            on_topic += TOPIC in topics
            gain = (topic_gain if TOPIC in topics else 1) * (slot_gains or {}).get(slot, 1)
            shared = math.log(gain * FORMATS[form]) + todays_luck + luck(0.4)
            for platform, size in SIZES.items():
                views = size * math.exp(shared + growth[platform] * day + luck(0.5))
                read = {
                    age: round(views * share * random.lognormal(0, 0.1))
                    for age, (_, share) in READ_AFTER.items()
                    if random.random() > 0.1
                }
                draft = day * POSTED + place
                posts.append(PostResult(len(posts), draft, platform, "", at, form, topics, read))


def posts_until_it_rises(seed: int, noise: float, most: int = 2 * WITHIN_POSTS) -> float:
    for morning in mornings(seed, noise, topic_gain=2):
        if morning.posts_on_topic > most:
            break
        if morning.topic_rose:
            return morning.posts_on_topic
    return math.inf


def false_alarm(seed: int, noise: float) -> bool:
    return any(morning.lessons != Lessons() for morning in mornings(seed, noise))


def _as_known(post: PostResult, now: datetime) -> PostResult:
    if now - post.posted_at >= READ_AFTER[Age.THREE_DAYS][0]:
        return post
    so_far = {a: n for a, n in post.at_age.items() if now - post.posted_at >= READ_AFTER[a][0]}
    return replace(post, at_age=so_far)


def _story(random: np.random.Generator, in_the_news: np.ndarray) -> Story:
    game = GAMES[random.choice(len(GAMES), p=in_the_news / in_the_news.sum())]
    name = TOPIC if random.random() < TOPIC_SHARE else game
    profile = Profile(
        outlets=list("abcd"[: random.choice((1, 1, 1, 2, 2, 3, 4))]),
        tier=(Tier.OFFICIAL, Tier.PRESS, Tier.COMMUNITY)[random.choice(3, p=(0.15, 0.7, 0.15))],
    )
    headline = HEADLINES[random.integers(len(HEADLINES))].format(name)
    return Story(headline, profile, timedelta(hours=random.uniform(0, 24)))


def _ranked(stories: list[Story], lessons: Lessons) -> list[Story]:
    def score(story: Story) -> float:
        well = doing_well(story.headline, lessons)
        return rank(story.profile, story.headline, story.age, PREFERENCES, does_well=well).score

    return sorted(stories, key=score, reverse=True)


def main(first: int = 70_000, count: int = 50) -> None:
    for place, noise in enumerate(NOISES):
        seeds = range(first + place * count, first + (place + 1) * count)
        needed = [posts_until_it_rises(seed, noise) for seed in seeds]
        within, later = (sum(n <= most for n in needed) for most in (WITHIN_POSTS, 60))
        alarms = sum(false_alarm(seed, noise) for seed in seeds)
        print(
            f"log-sd {noise}: rises within {WITHIN_POSTS} posts in {within}/{count} seeds"
            f" (within 60 in {later}, median {median(needed)}); false alarms in {alarms}/{count}",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

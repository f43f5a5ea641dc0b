"""Made-up reports of one announcement, worded in many ways."""

from random import Random

from tests.support.news import item

HEADLINES = (
    "{game} announced for PS5 and PC",
    "{studio} reveals {game} at State of Play",
    "{game} Revealed With First Trailer, Coming {month} 2027",
    "State of Play: {game} is real, and it launches in {month}",
    "{game} Is The Next Game From {studio}",
    "Surprise! {studio} just announced {game}",
    "{game} gets a reveal trailer and a {month} release window",
    "Watch the first trailer for {game}",
    "{studio} Officially Unveils {game}",
    "After years of waiting, {game} has finally been announced",
    "{game} confirmed, out next {month}",
    "New {genre} {game} shown off during Sony's showcase",
)
SENTENCES = (
    "{studio} has announced {game}, a new {genre} for PS5 and PC.",
    "{game} was revealed during tonight's State of Play.",
    "The first trailer for {game} closed the show.",
    "{game}, the next {genre} from {studio}, is due in {month} 2027.",
    "Sony's broadcast brought a first look at {game}.",
    "Developer {studio} says that {game} will launch in {month}.",
)
ASIDES = (
    "",
    "Fans had been hoping for it for years.",
    "No price has been given.",
    "You can watch the video below.",
    "It can be added to wishlists today.",
    "More will be shown in the summer.",
    "The footage runs for two minutes.",
)
GAMES = (
    {"game": "Starwake Odyssey", "studio": "Nimbus Works", "genre": "space RPG", "month": "March"},
    {"game": "Hollow Lantern", "studio": "Capcom", "genre": "horror game", "month": "October"},
    {"game": "Paper Kites", "studio": "Capcom", "genre": "platformer", "month": "October"},
    {"game": "Dustcaller", "studio": "Studio Kabut", "genre": "shooter", "month": "March"},
)


def coverage(room, count, facts=GAMES[0]):
    chance = Random(facts["game"])

    def report():
        text = " ".join([*chance.sample(SENTENCES, chance.choice([1, 2])), chance.choice(ASIDES)])
        return item(room, chance.choice(HEADLINES).format(**facts), text.format(**facts))

    return [report() for _ in range(count)]

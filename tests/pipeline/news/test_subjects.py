"""Reports about different things stay apart on a full desk, however alike their wording."""

from tests.support.news import item, screen


def test_two_remakes_are_two_stories(full_room):
    room = full_room
    first = screen(room, item(room, "Capcom reveals Dino Crisis remake for PS5 and PC"))
    assert screen(room, item(room, "Chrono Trigger Remake launches in September")) != first

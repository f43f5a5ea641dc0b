import logging

import pytest
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack
from apprise.plugins.telegram import NotifyTelegram
from sqlalchemy import select

from connectors.chat import destinations, send
from core.messages import msg
from pipeline import notices
from pipeline.desk import connecting
from pipeline.store.notice_log import Notice, NoticeState
from tests.support.rooms import on_both_databases, wait_for

READY = msg("Ready: {title}", title="Ōkami 2")
HEADLINE = "<b>x</b> **y** @everyone <@1> <!channel> ![i](http://a.test/i.png) =1+1"
LINK = "http://desk.test/review?draft=7"


def notify(room, key="ready:7", message=READY):
    with room.db.write() as session:
        notices.notify(room, session, key, message, draft_id=7)


def stored(room):
    with room.db.read() as session:
        return list(session.scalars(select(Notice)))


def state(room):
    return next(each for each in connecting.connections(room) if each.name == "notices")


@on_both_databases
def test_a_committed_notice_goes_once_with_its_link_even_if_its_workflow_is_lost(
    make_room, workers, chat
):
    room = make_room(notice_urls=chat.address(), desk_url="http://desk.test/")
    with pytest.raises(RuntimeError), room.db.write() as session:
        notices.notify(room, session, "undone", msg("Undone"))
        raise RuntimeError
    notify(room)
    notify(room)
    [queued] = room.jobs.client.list_workflows()
    room.jobs.client.cancel_workflow(queued.workflow_id)  # as a long outage would lose it
    workers(room)
    wait_for(lambda: [notice.state for notice in stored(room)] == [NoticeState.SENT])
    assert chat.messages() == [f"Ready: Ōkami 2\n{LINK}"]


def test_a_failure_is_retried_for_that_destination_alone(make_room, workers, chat, caplog, capfd):
    caplog.set_level(logging.DEBUG, "apprise")
    chat.down.add("flaky-secret")
    urls = f"{chat.address()}, {chat.address('flaky-secret')}"
    room = make_room(notice_urls=urls, publishing_time_scale=0.01)
    workers(room)
    notify(room)
    error = wait_for(lambda: stored(room)[0].error)
    assert state(room).state == "warning"
    chat.down.clear()
    wait_for(lambda: stored(room)[0].state is NoticeState.SENT)

    assert len(chat.messages()) == len(chat.messages("flaky-secret")) == 1
    assert state(room).state == "ok"
    assert "-secret" not in f"{error} {vars(stored(room)[0])} {caplog.text} {capfd.readouterr()}"


def test_it_gives_up_in_the_end_and_says_so(make_room, chat):
    chat.down.add("hook-secret")
    room = make_room(notice_urls=chat.address())
    notify(room)
    notices.deliver(room, stored(room)[0].id, len(notices.RETRY_SECONDS))
    assert stored(room)[0].state is NoticeState.FAILED
    assert not connecting.check_notices(room, "editor")[0].passed
    chat.down.clear()
    assert connecting.check_notices(room, "editor")[0].passed
    assert state(room).state == "ok"


def test_with_no_destination_nothing_is_queued(room):
    notify(room)
    assert stored(room)[0].state is NoticeState.OFF
    assert not room.jobs.client.list_workflows()


def test_a_notice_is_in_the_outlets_language(make_room, chat):
    failure = msg("{stage} failed: {why}", stage=msg("Research"), why="HTTP 500")
    notices.send(make_room(), chat.address(), failure, None)
    assert chat.messages() == ["Riset gagal: HTTP 500"]


def test_a_headline_stays_text_on_telegram(chat, monkeypatch):
    monkeypatch.setattr(NotifyTelegram, "notify_url", f"{chat.url}/bot")
    send("tgram://123456789:abcdefg_hijklmnop/42", HEADLINE, LINK)
    sent = chat.taken[0].json()
    assert sent["parse_mode"] == "HTML"
    assert sent["text"].replace("\u200b", "").startswith("&lt;b&gt;x&lt;/b&gt; **y** @everyone ")
    assert not any(live in sent["text"] for live in ("<", "@everyone", "http://a.test"))
    assert sent["text"].endswith(f"\n{LINK}")


def test_a_headline_stays_text_on_discord(chat, monkeypatch):
    monkeypatch.setattr(NotifyDiscord, "notify_url", chat.url)
    send(f"discord://{'1' * 18}/{'t' * 64}", HEADLINE, LINK)
    text, link = chat.taken[0].json()["content"].split("\n")
    assert text.replace("\u200b", "").replace("\\", "") == HEADLINE
    assert not any(live in text for live in ("**", "@everyone", "<@1", "](", "http://a.test"))
    assert link == LINK


def test_a_headline_stays_text_on_slack(chat, monkeypatch):
    monkeypatch.setattr(NotifySlack, "webhook_url", chat.url)
    send("slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ", HEADLINE, LINK)
    body = chat.taken[0].json()
    assert body["mrkdwn"] is False
    text = body["attachments"][0]["text"]
    assert not any(live in text for live in ("<!channel", "<@1", "@everyone", "http://a.test"))
    assert text.endswith(LINK)


def test_addresses_are_split_as_people_list_them():
    listed = "json://a.test/x?to=1,2,json://b.test; json://c.test,\njson://b.test"
    assert destinations(listed) == [
        "json://a.test/x?to=1,2",
        "json://b.test",
        "json://c.test",
    ]

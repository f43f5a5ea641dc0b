"""One caption's box, with any conflict and the verdicts on it."""

from dataclasses import dataclass

import streamlit as st

from core.checks.format import INSTAGRAM_LIMIT
from core.contracts.base import Platform
from core.contracts.drafts import CAPTION_OF
from core.contracts.work import Stage
from core.messages import Message
from core.platforms.x_text import POST_LIMIT, PREMIUM_LIMIT, split_thread, weighted_length
from pages import kit
from pages.kit import _
from pages.shared.draft import verdicts
from pages.shared.draft.history import word_diff
from pages.shared.draft.reruns import work_on
from pipeline.desk import draft_edits
from pipeline.desk.drafts import Conflict, DraftView


@dataclass(frozen=True)
class _Refused:
    """This browser's text, which stays in its box for as long as the conflict is open."""

    text: str
    base: int
    reason: Message


def caption_editor(view: DraftView, platform: Platform) -> None:
    part, key = CAPTION_OF[platform], f"caption-{view.id}-{platform}"
    room, name = kit.room(), kit.who()
    refusals: dict[str, _Refused] = st.session_state.setdefault("refused-captions", {})
    conflicts = [conflict for conflict in view.conflicts if conflict.part is part]
    if key in refusals and not any(each.text == refusals[key].text for each in conflicts):
        del refusals[key]
    refused = refusals.get(key)

    def save(text: str, base: int) -> int:
        saved = draft_edits.save_caption(room, view.id, platform, text, base, name)
        if saved.refusal:
            refusals[key] = _Refused(text, base, saved.refusal)
        else:
            refusals.pop(key, None)
        return saved.revision

    text = refused.text if refused else view.content.caption(platform)
    frozen = part in view.frozen
    status = _("Kept, but not yet used. Choose below.") if refused else ""
    kit.live_text(
        kit.say(Stage(part).label),
        key=key,
        value=text,
        version=refused.base if refused else view.revision,
        save=save,
        limit=_limit(platform, text),
        length=weighted_length(text) if platform is Platform.X else len(text),
        weighted=platform is Platform.X,
        placeholder=_("Write the caption here."),
        status=_("This text has gone out, so it cannot change.") if frozen else status,
        disabled=frozen,
    )
    for conflict in conflicts:
        _conflict(view, platform, conflict, refused)
    work_on(view, part)
    verdicts.of_part(view, part)


def _limit(platform: Platform, text: str) -> int:
    if platform is Platform.INSTAGRAM:
        return INSTAGRAM_LIMIT
    preferences = kit.room().preferences()
    if preferences.x_premium:
        return PREMIUM_LIMIT
    thread = POST_LIMIT * max(1, len(split_thread(text, premium=False)))
    return preferences.x_one_post_limit or thread


def _conflict(
    view: DraftView, platform: Platform, conflict: Conflict, refused: _Refused | None
) -> None:
    saved = view.content.caption(platform)
    mine = refused is not None and refused.text == conflict.text

    def choice(title: str, text: str, other: str, label: str, *, use_kept: bool) -> None:
        kit.html(
            '<div class="w-choice"><b>{title}</b><p class="w-paragraph">{text}</p></div>',
            title=title,
            text=word_diff(other, text, show_removed=False),
        )
        key, what = f"resolve-{conflict.id}-{use_kept}", (kit.room(), conflict.id, kit.who())
        st.button(
            label,
            disabled=use_kept and conflict.part in view.frozen,
            **kit.acts_on(view.id, key, draft_edits.resolve_conflict, *what, use_kept=use_kept),
        )

    with st.container(key=f"conflict-{conflict.id}", gap="xsmall"):
        kit.heading(_("Two versions"), refused.reason if refused and mine else "")
        choice(_("Saved now"), saved, conflict.text, _("Keep the saved text"), use_kept=False)
        whose = _("Typed by {name} at {time}", name=conflict.author, time=kit.moment(conflict.at))
        title, label = (_("Yours"), _("Use mine")) if mine else (whose, _("Use this text"))
        choice(title, conflict.text, saved, label, use_kept=True)

"""One caption's box, with any conflict and the verdicts on it."""

from dataclasses import dataclass

import streamlit as st

from core.contracts.base import CAPTION_OF, Platform, Stage
from core.platforms.table import RULES
from pages import kit
from pages.kit import _
from pages.shared.draft import verdicts
from pages.shared.draft.conflicts import two_versions
from pages.shared.draft.reruns import work_on
from pipeline.desk import draft_edits
from pipeline.desk.drafts import DraftView


@dataclass(frozen=True)
class _Refused:
    """This browser's text, which stays in its box for as long as the conflict is open."""

    text: str
    base: int


def caption_editor(view: DraftView, platform: Platform, key: str = "") -> None:
    part, key = CAPTION_OF[platform], key or f"caption-{view.id}-{platform}"
    room, name, typist = kit.room(), kit.who(), kit.typist()
    refusals: dict[str, _Refused] = st.session_state.setdefault("refused-captions", {})
    conflicts = [conflict for conflict in view.conflicts if conflict.part is part]
    frozen = part in view.frozen  # then the box shows what went out, and nothing else
    if key in refusals and (frozen or all(each.text != refusals[key].text for each in conflicts)):
        del refusals[key]
    refused = refusals.get(key)

    def save(text: str, base: int) -> int:
        saved = draft_edits.save_caption(room, view.id, platform, text, base, name, typist)
        if saved.refusal:
            refusals[key] = _Refused(text, base)
        else:
            refusals.pop(key, None)
        return saved.revision

    text = refused.text if refused else view.content.caption(platform)
    status = _("Kept, but not yet used. Choose below.") if refused else ""
    kit.live_text(
        kit.say(Stage(part).label),
        key=key,
        value=text,
        version=refused.base if refused else view.revision,
        save=save,
        limit=RULES[platform].box_limit(text, room.preferences()),
        length=RULES[platform].length(text),
        weighted=RULES[platform].weighs_text,
        placeholder=_("Write the caption here."),
        status=_("This text has gone out, so it cannot change.") if frozen else status,
        disabled=frozen,
    )
    for conflict in conflicts:
        two_versions(view, conflict)
    work_on(view, part)
    verdicts.of_part(view, part)

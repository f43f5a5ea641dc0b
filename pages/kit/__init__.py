"""The design system. A page is `pages/NAME/__init__.py` with a `render()`:

    from pages import kit
    from pages.kit import _

    def render() -> None:
        room = kit.room()
        kit.header(_("Sources"), _("{count} are on.", count=3))
        with kit.panel(f"source-{source.id}"):
            kit.heading(source.name)
            kit.byline(kit.badge(_("Failing"), "bad"), kit.ago(source.last_success))
            kit.note(source.error, "bad")
            kit.desk_button(_("Retry"), desk.retry, source.id, key=...)
        kit.watch(lambda: desk.activity(room), busy=activity.running, seen=activity)

- Text from outside goes through the kit, which escapes it. Streamlit reads its own labels, captions
  and toasts as Markdown, so wrap such text in `kit.plain` there. (Select box options are plain.)
- Act in callbacks, through `kit.button`, `kit.submit` or `kit.attempt`. The body of
  `if st.button(...)` is skipped when a save or a poll interrupts the run.
- Text that is saved goes in a `kit.live_text`; other input goes in an `st.form`, whose button
  carries what was typed even on a touch screen.
- Give the page one primary button. Inside `kit.action_bar()` it stays under the thumb.
- `st.columns` stack on a phone, `st.container(horizontal=True)` wraps, `st.grid` reflows.
- A stage page starts with `draft_id = chooser.choose_draft()`, in place of a header.
  Its buttons take `**kit.acts_on(draft_id, ...)`, and other controls go through `kit.attempt_on`.
"""

from pages.kit.actions import (
    acts_on,
    attempt,
    attempt_on,
    button,
    desk_button,
    guarded,
    submit,
    toast,
)
from pages.kit.autosave import live_text
from pages.kit.current_user import is_owner, typist, who
from pages.kit.i18n import _, dollars, number, say
from pages.kit.inputs import copy_box, day_and_time, download, uploader
from pages.kit.layout import (
    Tone,
    action_bar,
    badge,
    byline,
    empty,
    header,
    heading,
    note,
    panel,
    paragraph,
    progress,
    spans,
)
from pages.kit.links import draft_in_address, go, link, outside_link
from pages.kit.polling import watch
from pages.kit.states import (
    delivery_badge,
    layout_labels,
    state_badge,
    status_badge,
    status_label,
    tier_label,
)
from pages.kit.text import Text, html, markup, plain, stylesheet
from pages.kit.times import ago, clock, moment
from pipeline.newsroom import current as room

__all__ = [
    "Text", "Tone", "_", "action_bar", "acts_on", "ago", "attempt", "attempt_on", "badge", "button",
    "byline", "clock", "copy_box", "day_and_time", "delivery_badge", "desk_button", "dollars",
    "download", "draft_in_address", "empty", "go", "guarded", "header", "heading", "html",
    "is_owner", "layout_labels", "link", "live_text", "markup", "moment", "note", "number",
    "outside_link", "panel", "paragraph", "plain", "progress", "room", "say", "spans",
    "state_badge", "status_badge", "status_label", "stylesheet", "submit", "tier_label", "toast",
    "typist", "uploader", "watch", "who",
]  # fmt: skip

"""Drafts for the Captions and Review tests, and ways to find things on those pages."""

from playwright.sync_api import expect

from core.contracts.base import Part
from core.draft_rules import with_value
from pipeline.desk import draft_edits
from pipeline.desk.drafts import view
from pipeline.drafts.revisions import revise, store_brief
from pipeline.store import drafts
from tests.support.articles import ANNOUNCEMENT, brief_of
from tests.support.browser import button, press, see_post
from tests.support.line import drain
from tests.support.seeding import seed

X = (
    "Ashen Tide dijadwalkan rilis 12 Februari 2027 pukul 09.00 WIB di PC dan PS5. Studio Kabut"
    " mematok harga US$29,99, dan gamenya sudah masuk 1,5 juta wishlist.\n\n"
    "Nunggu versi Switch 2? Menurut laporan PixelWire, versi itu kabarnya sedang direncanakan."
    " Sumber: Studio Kabut via PixelWire"
)
INSTAGRAM = (
    "Ashen Tide dijadwalkan rilis 12 Februari 2027 pukul 09.00 WIB di PC dan PS5.\n\n"
    "Harganya US$29,99, dan sudah masuk 1,5 juta wishlist. Menurut laporan PixelWire, versi"
    " Switch 2 kabarnya sedang direncanakan. Kamu main di PC atau PS5?\n\n"
    "Sumber: Studio Kabut via PixelWire\n#AshenTide #PS5"
)


def researched(room, title="Ashen Tide gets a release date"):
    """A draft with a real brief and card, and captions as a model would write them."""
    draft_id = seed(room, title=title)
    with room.db.write() as session:
        draft = drafts.get(session, draft_id, lock=True)
        made = {
            Part.RESEARCH: store_brief(room, session, brief_of(ANNOUNCEMENT)),
            Part.CAPTION_X: X,
            Part.CAPTION_IG: INSTAGRAM,
        }
        for part, value in made.items():
            content = with_value(drafts.content(session, draft), part, value)
            revise(room, session, draft, part, content, author="a model", by_hand=False)
    draft_edits.rerun(room, draft_id, Part.IMAGE, "editor")
    drain(room)
    return draft_id


def saved(room, draft_id):
    return view(room, draft_id).content


def box(page, label):
    """Open or not: on a phone, Review keeps a caption's box closed until Edit is pressed."""
    return page.get_by_role("textbox", name=label, exact=True, include_hidden=True)


def open_box(page, label):
    expect(box(page, label)).to_be_attached()
    if not box(page, label).is_visible():
        see_post(page, label.removesuffix(" caption"))
        press(page.locator(".w-edit"))
    return box(page, label)


def rewrite(page, label, text):
    """Replaces the text, and goes back to the preview where the box took its place."""
    open_box(page, label).fill(text)
    if (done := page.locator(".w-edit[data-editing]")).is_visible():
        press(done)


def type_first(page, label, words):
    """Puts words at the start, key by key."""
    open_box(page, label).focus()
    page.keyboard.press("Control+Home")
    page.keyboard.type(words)


def stop_saving_at_pauses(page):
    """Then only a tap or a key can carry the typing."""
    page.evaluate("window.wartaEdits.constructor.PAUSE = 1e9")


def confirm_if_asked(page, label, outcome):
    """A decision that follows a change within a second must be confirmed."""
    confirm = button(page, label)
    expect(confirm.or_(outcome).first).to_be_visible()
    if confirm.is_visible():
        press(confirm)

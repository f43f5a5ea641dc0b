"""What each move may be given. A value that is listed twice is twice as likely."""

from core.contracts.base import Part
from tests.pipeline.publishing.conftest import IG, X
from tests.pipeline.two_editors.world import HANDLES, Fault

editors = ["Ana", "Budi"]
yes_or_no = [False, True]
seldom = [False, False, True]
often = [False, True, True]
platforms = [X, IG]
some_platforms = [(X, IG), (X, IG), (X,), (IG,)]
parts = [Part.CAPTION_X, Part.CAPTION_IG, *Part]
handles = [*HANDLES, *HANDLES, None]  # None disconnects
lags = [300, 300, 90, 0]  # seconds before an account lists a new post
waits = [1, 70, 150, 700, 2400]  # seconds
delays = [0, 0, 0, 2, 2, 20]  # minutes until an approved post is due
settings = ["x_source_link", "x_attach_card", "x_post_price", "pause"]
# Worker steps before the next move. None takes all that are due.
work = [None, None, None, None, 0, 1, 3]
faults = [
    *[None] * 4,
    *[Fault("send", "5xx", stored=True)] * 2,
    *[Fault("send", "silence", stored=True)] * 2,
    Fault("send", "5xx", stored=True, after=1),
    Fault("send", "5xx"),
    Fault("send", "silence"),
    Fault("send", "refusal"),
    Fault("send", "refusal", after=1),
    Fault("send", "kill", stored=True),
    Fault("send", "kill"),
    Fault("upload", "kill", stored=True),
    Fault("upload", "5xx"),
    *[Fault("upload", "refusal", after=2)] * 2,
    *[Fault("upload", "expiry")] * 2,
    Fault("read", "5xx"),
    Fault("read", "refusal"),
    Fault("delete", "refusal"),
    Fault("delete", "silence", stored=True),
]

"""Counts what the runs came to, since a run that never meets a hard case proves little."""

from collections import Counter


class Reached(Counter):
    """How often each move was made or refused, and how often a delivery met each situation."""

    def note(self, before, after):
        earlier, later = (
            {pair for entry in record.values() for pair in _situations(entry)}
            for record in (before, after)
        )
        self.update(name for _, name in later - earlier)

    def table(self):
        return "\n".join(f"{times:6} {name}" for name, times in sorted(self.items()))


def _situations(entry):
    taken_down = {
        s.platform for s in entry.deliveries if (s.kind, s.state) == ("post", "retracted")
    }
    for sent in entry.deliveries:
        kinds = [event.kind for event in sent.history]
        is_live_post = sent.kind == "post" and sent.parts_live
        situations = {
            f"{sent.kind} is {sent.state}": True,
            f"{entry.kind} draft is live": is_live_post,
            "carousel is live": is_live_post and len(sent.parcel.pictures) > 4,
            "failed slide": str(sent.error).startswith("Slide"),
            "half a thread": 0 < sent.parts_live < len(sent.parcel.parts),
            "posted after a doubt": "unsure" in kinds and "posted" in kinds,
            "doubt put to a person": sent.state == "unknown" and sent.needs_person,
            "waits for its account": "belongs to" in str(sent.error),
            "still live after a takedown": sent.being_taken_down and sent.needs_person,
            "posted again after a takedown": is_live_post and sent.platform in taken_down,
            "posted on the second account": is_live_post and sent.handle == "lain",
        }
        yield from ((sent.id, name) for name, holds in situations.items() if holds)

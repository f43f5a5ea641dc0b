"""Writes a story's caption for one platform, with that platform's prompt and rules."""

import re
from collections.abc import Callable
from functools import partial

from pydantic import BaseModel, ConfigDict, Field, create_model

from agents.shared.asking import LANGUAGE_NAMES, Fault, FaultKind, ask
from agents.shared.voice import describe_voice
from core.builtin_writer.captions import write_caption
from core.contracts.base import Platform
from core.contracts.captions import Caption, CaptionRequest, Figure
from core.contracts.checks import Check
from core.contracts.models import AttemptLog, Writer
from core.credit import credit_line
from core.messages import msg
from core.platforms.table import RULES
from core.platforms.x_text import find_urls
from core.prices.rupiah import conversions

_KIND_OF_LAYER: dict[str, FaultKind] = {
    "format": "format",
    "content": "content",
    "quality": "filler",
}
# Any other warning is left to the editor: a true caption should not be paid for twice.
_WARNINGS_WORTH_A_CALL = {"filler", "banned_phrase", "mention", "markdown"}
_MISCOUNT = 30  # characters, which a model cannot count


class _Reply(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    caption: str = Field(min_length=1)


_REPLIES = {
    platform: create_model("Reply", __base__=_Reply, __doc__=rules.reply_description)
    for platform, rules in RULES.items()
}


def run(
    platform: Platform,
    request: CaptionRequest,
    check: Check,
    writer: Writer | None,
    on_attempt: AttemptLog,
    finish: Callable[[str], str] = str,
) -> Caption:
    """With no `writer`, the built-in one serves. `finish` adds what every caption ends with."""
    rules = RULES[platform]
    written = partial(rules.caption_contract, news_ref_title=request.title)
    if writer is None:
        text, notes = write_caption(platform, request, check, finish)
        return written(text=text, notes=notes)
    voice = request.voice
    answer = ask(
        writer,
        on_attempt,
        agent=rules.agent,
        prompt="caption_round_up" if request.story_room else "",
        reply=_REPLIES[platform],
        extra_prompts=("craft", f"language_{voice.language}"),
        overrides=voice.prompts,
        variables={
            "language": LANGUAGE_NAMES[voice.language],
            "voice": describe_voice(voice),
            **rules.prompt_variables(request),
            **({"length": str(request.story_room - _MISCOUNT)} if request.story_room else {}),
        },
        material=_material(request),
        directions=_directions(request),
        review=lambda reply: _faults(reply.caption, request, check),
        max_tokens=2500,
    )
    blocking = [fault for fault in answer.faults if fault.blocking]
    if not blocking:
        return written(text=finish(answer.value.caption))
    note = msg(
        "The model still had faults after {attempts} attempts, so its best one is left to you. "
        "{fault}",
        attempts=answer.attempts,
        fault=blocking[0].message,
    )
    return written(text=finish(answer.value.caption), notes=[note], handed_over=True)


def _material(request: CaptionRequest) -> dict[str, object]:
    brief = request.model_dump(include={"summary", "status", "findings", "data_points"})
    facts = [each.text for each in request.findings] + [each.value for each in request.data_points]
    in_rupiah = conversions("\n".join(facts), request.rate, request.voice.language)
    brief["data_points"] += [
        Figure(claim=f"{dollars} in rupiah", value=value, status=request.status).model_dump()
        for dollars, value in in_rupiah.items()
    ]
    brief["credit"] = credit_line(request.originator, request.via, request.voice.language)
    about = request.model_dump(include={"game", "headline", "published", "today"})
    brief |= {name: value for name, value in about.items() if value}
    material = {
        "examples": request.examples,
        "brief": brief,
        "what changed": request.changes,
        "previous caption": request.previous,
        "copy editor's feedback": request.feedback,
    }
    return {name: content for name, content in material.items() if content}


def _directions(request: CaptionRequest) -> str:
    lines = ["Write the caption."]
    if request.follow_up:
        lines.append(
            'We have posted about this story before. Open with "UPDATE:" and lead with what is new.'
        )
    if request.feedback:
        lines.append("Revise the previous caption to meet the copy editor's feedback.")
    elif request.previous and not request.instruction:
        lines.append("The editor wants another take. Open differently from the previous caption.")
    if request.instruction:
        lines.append(
            "The editor asks for this, which outranks the advice on length and tone but not the "
            f"facts: {request.instruction}"
        )
    return "\n".join(lines)


def _faults(caption: str, request: CaptionRequest, check: Check) -> list[Fault]:
    asked_for = {"mention"} if "@" in request.instruction else set()
    faults = [
        Fault(_KIND_OF_LAYER[finding.layer], finding.message, blocking=finding.severity == "error")
        for finding in check(caption).findings
        if finding.severity == "error" or finding.code in _WARNINGS_WORTH_A_CALL - asked_for
    ]
    # The brief has no links, so one in the caption was invented or planted. Names such as
    # Battle.net count as links too, and those may stay.
    given = request.model_dump_json(include={"summary", "findings", "originator", "via"})
    for url in re.findall(r"https?://\S+", caption) or find_urls(caption):
        named = "/" not in url and url.casefold() in given.casefold()
        if not named and url not in request.instruction:
            faults.append(Fault("content", msg("The link {url} does not belong in it.", url=url)))
    return faults

"""Checks a round-up: each paragraph and slide against its own story, then the whole."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from core.checks import CheckContext, check_card, check_filled
from core.checks.claim import content_error
from core.checks.content import check_statements, sentences_of
from core.checks.fixed_hashtags import blanked
from core.checks.format import check_format
from core.checks.quality import check_quality
from core.checks.standing import check_standing
from core.contracts.base import Platform, Status
from core.contracts.checks import CheckResult, Finding, Statement
from core.contracts.images import CardSpec
from core.credit import CREDIT
from core.facts.hedges import is_denial, is_hearsay
from core.facts.words import Mention
from core.messages import Message, msg
from core.platforms.rules import format_finding
from core.platforms.table import RULES
from core.round_ups.context import Paragraph, RoundUpContext
from core.round_ups.ties import foreign_names, names_in
from core.round_ups.wording import counts_in, undated
from core.slides.words import has_plain_alt_text, on_slide


def check_caption(caption: str, platform: Platform, context: RoundUpContext) -> CheckResult:
    rules, preferences = RULES[platform], context.preferences
    length = rules.length(caption.strip())
    findings = list(check_format(caption.strip(), platform, length, preferences))
    if not length or length > 2 * rules.limit(preferences):
        return _result(length, findings, [])
    if by_post := list(rules.round_up_findings(caption, preferences)):
        # The general rule counts the posts of a thread that is split in another way.
        findings = [*(each for each in findings if each.code != "too_long"), *by_post]
    caption = undated(blanked(caption, preferences))
    paragraphs, statements = context.paragraphs(caption), []
    credited = [each for each in paragraphs if CREDIT.search(each.text)]
    told = {each.story_id for each in credited if each.story_id}
    for paragraph in paragraphs:
        may_count = paragraph is paragraphs[0] or paragraph not in credited
        result = _check_paragraph(caption, paragraph, platform, context, may_count=may_count)
        statements += result.statements
        # An aside on a story needs no credit where the story's own paragraph has it.
        aside = paragraph not in credited and paragraph.story_id in told
        findings += [f for f in result.findings if not (aside and f.code == "missing_attribution")]
    untied = [each for each in credited if each.story_id is None]
    findings += map(_untied, untied)
    count = len(context.stories)
    if rules.holds_every_story(preferences) and not untied:
        findings += _untold({each.story_id for each in paragraphs}, context)
        count = len(told) or count
    for paragraph in paragraphs:
        if paragraph is paragraphs[0] or paragraph not in credited:
            findings += _miscounts(paragraph.text, count)
    return _result(length, findings, statements)


def check_item(
    text: str, platform: Platform, context: RoundUpContext, story_id: int, room: int
) -> CheckResult:
    """One story's paragraph, as its writer offers it."""
    length, paragraph = RULES[platform].length(text), Paragraph(0, len(text), text, story_id)
    result = _check_paragraph(text, paragraph, platform, context, may_count=False)
    findings = [*check_format(text, platform, length, context.preferences), *result.findings]
    if length > room:
        message = msg(
            "It has {length} characters. Keep it within {limit}.", length=length, limit=room
        )
        findings.append(format_finding("error", "too_long", message))
    if any(each.story_id != story_id for each in context.paragraphs(text)):
        findings.append(_untied(paragraph))
    return _result(length, findings, result.statements)


def check_slides(specs: Sequence[CardSpec], context: RoundUpContext) -> CheckResult:
    ties = [context.story_on(spec) for spec in specs]
    told = {id_ for spec, id_ in zip(specs, ties, strict=True) if id_ and spec.kind != "cover"}
    findings, statements = list(_untold(told, context)), []
    for place, (spec, story_id) in enumerate(zip(specs, ties, strict=True)):
        words = "\n".join([spec.headline, spec.body, *spec.items, spec.alt_text])
        may_count = spec.story_id is None
        result = check_card(_uncounted(spec) if may_count else spec, context.of_story(story_id))
        faults = [*check_filled(spec), *result.findings, *_badge(spec, story_id, context)]
        if spec.kind != "closing":
            faults += _strays(words, story_id, context)
        if may_count:
            faults += _miscounts(words, len(told))
        statements += [each.model_copy(update={"story_id": story_id}) for each in result.statements]
        for each in faults:
            message = on_slide(each.message, place, len(specs))
            changes = {"slide": place, "story_id": story_id, "message": message}
            findings.append(each.model_copy(update=changes))
    return _result(len(specs[0].headline), findings, statements)


def _check_paragraph(
    caption: str,
    paragraph: Paragraph,
    platform: Platform,
    context: RoundUpContext,
    *,
    may_count: bool,
) -> CheckResult:
    """Its statements keep their places in the whole caption."""
    story_id, own = paragraph.story_id, context.of_story(paragraph.story_id)
    text = _without_counts(paragraph.text) if may_count else paragraph.text
    # Read in the whole caption, where the numbers of a list count up and so state nothing.
    whole = caption[: paragraph.start] + text + caption[paragraph.end :]
    sentences = tuple(
        each for each in sentences_of(whole) if paragraph.holds(Mention(each.start, 0))
    )
    findings, statements = check_statements(" " * paragraph.start + text, sentences, own)
    if story_id:
        guessing = own.guesses and not all(s.settled for s in statements if s.verdict != "no_claim")
        findings += check_standing(text, platform, sentences, own, guessing=guessing)
    findings += [
        *_strays(text, story_id, context),
        *check_quality(text, own.source, own.preferences),
    ]
    return CheckResult(
        length=len(text),
        findings=[_of_story(each, story_id, context) for each in findings],
        statements=[each.model_copy(update={"story_id": story_id}) for each in statements],
    )


def _of_story(finding: Finding, story_id: int | None, context: RoundUpContext) -> Finding:
    if story_id is None:
        return finding
    problem = finding.message
    if finding.code == "lost_status":
        problem = msg("This is a rumour. Open its paragraph with “RUMOR:”.")
    message = about(context.subjects[story_id].title, problem)
    return finding.model_copy(update={"story_id": story_id, "message": message})


def about(title: str, problem: Message) -> Message:
    return msg("“{title}”: {problem}", title=title, problem=problem)


def _strays(text: str, story_id: int | None, context: RoundUpContext) -> Iterator[Finding]:
    """Another story's subject in this story's text, or doubtful news in a text of no story."""
    if story_id:
        for word in foreign_names(text, context.subjects[story_id], context.subjects):
            message = msg("“{words}” belongs to another story. Tell each one apart.", words=word)
            yield content_error("other_story", message, word)
    elif not (is_hearsay(text) or is_denial(text) or CREDIT.search(text)):
        for name, word in names_in(text).items():
            named = [id_ for id_, each in context.subjects.items() if name in each.names]
            if named and all(_is_doubtful(context.stories[id_]) for id_ in named):
                message = msg(
                    "The news about “{words}” is unconfirmed or denied. Say so here too.",
                    words=word,
                )
                yield content_error("lost_status", message, word)


def _is_doubtful(story: CheckContext) -> bool:
    return story.brief is not None and story.brief.status in (Status.RUMOUR, Status.DENIED)


def _badge(spec: CardSpec, story_id: int | None, context: RoundUpContext) -> Iterator[Finding]:
    brief = context.of_story(story_id).brief
    if spec.story_id and story_id is None:
        message = msg("Its story is no longer in this round-up. Remove the slide.")
        yield format_finding("error", "story_removed", message)
    elif brief and spec.status is not brief.status and spec.kind != "picture":
        yield content_error("status", msg("Its badge no longer matches the story's status."))


def _untied(paragraph: Paragraph) -> Finding:
    words = " ".join(paragraph.text.split()[:6])
    message = msg(
        "It is not clear which story “{words}…” tells, so no source vouches for it. Give each story"
        " a paragraph of its own that names its subject.",
        words=words,
    )
    return content_error("untied", message, words)


def _untold(told: Collection[int | None], context: RoundUpContext) -> Iterator[Finding]:
    for story_id in (each for each in context.stories if each not in told):
        message = msg(
            "It is missing here. Put it back, or take it out of the round-up under Facts."
        )
        yield _of_story(content_error("untold", message), story_id, context)


def _miscounts(text: str, count: int) -> Iterator[Finding]:
    for place, said in counts_in(text):
        if said != count:
            message = msg("It counts {said} stories, but tells {count}.", said=said, count=count)
            yield content_error("wrong_count", message, place.of(text))


def _without_counts(text: str) -> str:
    """No source has the count. `_miscounts` checks it."""
    for place, _ in counts_in(text):
        text = text[: place.start] + " " * (place.end - place.start) + text[place.end :]
    return text


def _uncounted(spec: CardSpec) -> CardSpec:
    texts = {"headline": spec.headline, "body": spec.body}
    texts["alt_text"] = "" if has_plain_alt_text(spec) else spec.alt_text
    return spec.model_copy(update={name: _without_counts(text) for name, text in texts.items()})


def _result(length: int, findings: Iterable[Finding], statements: list[Statement]) -> CheckResult:
    distinct = {finding.key: finding for finding in findings}
    errors_first = sorted(distinct.values(), key=lambda finding: finding.severity != "error")
    return CheckResult(length=length, findings=errors_first, statements=statements)

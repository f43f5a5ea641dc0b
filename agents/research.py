"""Reads a story's articles and returns a brief in which code has found every quotation."""

from collections.abc import Sequence

from agents.shared.article_text import ArticleReader, read_best
from agents.shared.asking import LANGUAGE_NAMES, Fault, ask
from core.briefing.data_points import conversions_for_a_model
from core.briefing.verifying import Claims, Verified, verify
from core.builtin_writer.brief import write_brief
from core.contracts.models import AttemptLog, Writer
from core.contracts.research import Article, ResearchBrief, ResearchRequest
from core.messages import Message, WartaError, msg

OLD_AFTER_DAYS = 14


def run(
    request: ResearchRequest,
    read_article: ArticleReader,
    writer: Writer | None,
    on_attempt: AttemptLog,
) -> ResearchBrief:
    """With no `writer`, the findings are the source's own sentences."""
    if not request.articles:
        raise WartaError(msg("This story has no source. Paste a link or the article's text."))
    articles, notes = read_best(request.articles, read_article)
    if writer is None:
        brief = write_brief(request, articles)
    else:
        brief = _ask_for_brief(request, articles, writer, on_attempt)
    if len({article.outlet for article in articles}) == 1:
        notes.insert(0, msg("{outlet} is this story's only source.", outlet=articles[0].outlet))
    notes += _age_notes(request, brief.sources[0])
    return brief.model_copy(update={"notes": [*notes, *brief.notes]})


def _age_notes(request: ResearchRequest, lead: Article) -> list[Message]:
    if not (request.today and lead.published):
        return []
    days = (request.today - lead.published.date()).days
    note = msg(
        "The article from {outlet} is {days} days old. Check that it is still news.",
        outlet=lead.outlet,
        days=days,
    )
    return [note] if days > OLD_AFTER_DAYS else []


def _ask_for_brief(
    request: ResearchRequest, articles: Sequence[Article], writer: Writer, on_attempt: AttemptLog
) -> ResearchBrief:
    directions = "Write the brief."
    if request.today:
        directions += f" Today is {request.today:%A %Y-%m-%d}."
    if request.instruction:
        directions += f"\nThe editor adds: {request.instruction}"
    answer = ask(
        writer,
        on_attempt,
        agent="research",
        reply=Claims,
        overrides=request.prompts,
        variables={"language": LANGUAGE_NAMES[request.language]},
        material=_material(request, articles),
        directions=directions,
        review=lambda claims: _faults(verify(claims, articles, request)),
    )
    brief = verify(answer.value, articles, request).brief
    if brief is None:
        raise WartaError(
            msg(
                "In {attempts} attempts, {model} gave no finding that the sources bear out. "
                "Run research again, or choose another model for it in Settings.",
                attempts=answer.attempts,
                model=writer.model,
            )
        )
    return brief


def _material(request: ResearchRequest, articles: Sequence[Article]) -> dict[str, object]:
    material: dict[str, object] = {}
    converted: dict[str, str] = {}
    for number, article in enumerate(articles, 1):
        material[f"article {number}"] = "\n".join([*_heading(article), "", article.text])
        converted = conversions_for_a_model(article, request) | converted
    material["conversions"] = converted
    return material


def _heading(article: Article) -> list[str]:
    lines = [f"Outlet: {article.outlet} ({article.tier.name.lower()})"]
    if article.game:
        lines.append("Kind: a post on this game's own news page")
    if article.published:
        lines.append(f"Published: {article.published:%A %Y-%m-%d}")
    if article.cut or not article.resolved:
        lines.append("Incomplete: the article goes on past this text")
    return [*lines, f"Title: {article.title}"]


def _faults(verified: Verified) -> list[Fault]:
    """A stray fact is dropped, not paid for twice. Losing the first, or most, sends it back."""
    if verified.brief is None:
        nothing = Fault("content", msg("No finding has a quotation that is in an article."))
        return [nothing, *(Fault("content", each, blocking=False) for each in verified.dropped)]
    if not verified.lost_its_lead and len(verified.dropped) <= len(verified.brief.key_findings):
        return []
    return [Fault("content", each, blocking=False) for each in verified.dropped]

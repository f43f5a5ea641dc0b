"""What an own post is called in the queue and on Published."""

from core.contracts.base import Language, Platform
from core.contracts.drafts import DraftContent
from core.messages import msg
from core.own_posts.sponsorship import without_label

_LONGEST = 70


def title_of(content: DraftContent, language: Language) -> str:
    """Its first line."""
    texts = [without_label(content.caption(platform)) for platform in Platform]
    texts += [card.spec.headline for card in content.pictures]
    line = " ".join("\n".join(texts).strip().partition("\n")[0].split())
    if len(line) > _LONGEST:
        return line[:_LONGEST].rsplit(" ", 1)[0] + "…"
    return line or msg("Own post").render(language)

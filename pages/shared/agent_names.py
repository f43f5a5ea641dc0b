"""What each agent and each prompt is called, on Health and in Settings."""

from core.contracts.base import Stage
from core.messages import msg
from pages import kit

_LABELS = {stage.value: stage.label for stage in Stage} | {
    "screening": Stage.SCREEN.label,
    "fact_check": msg("Fact-checker"),
    "caption_round_up": msg("A round-up's paragraph"),
    "craft": msg("Writing rules"),
    "language_en": msg("Writing in English"),
    "language_id": msg("Writing in Indonesian"),
    "screening_changes": msg("Screening: follow-ups"),
    "screening_pairs": msg("Screening: grouping"),
    "slides": msg("A carousel's slides"),
}


def agent_name(agent: str) -> str:
    """An agent is called after its stage. An added platform's prompt keeps its file's name."""
    return kit.say(_LABELS[agent]) if agent in _LABELS else agent.replace("_", " ").capitalize()

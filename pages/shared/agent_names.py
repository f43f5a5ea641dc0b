"""What each agent and each prompt is called, on Health and in Settings."""

from core.contracts.base import Stage
from core.messages import msg
from pages import kit

_LABELS = {stage.value: stage.label for stage in Stage} | {
    "screening": Stage.SCREEN.label,
    "fact_check": msg("Fact-checker"),
}


def agent_name(agent: str) -> str:
    """An agent is called after its stage. A prompt that is no agent's keeps its own name."""
    return kit.say(_LABELS[agent]) if agent in _LABELS else agent.replace("_", " ").capitalize()

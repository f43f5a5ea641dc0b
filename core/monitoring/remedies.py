"""The first thing to try when a stage is in trouble. docs/runbook.md has the rest."""

from core.contracts.base import UPLOAD_STAGE, Stage
from core.messages import Message, msg

_MODEL = msg("Check the model's key, credit and address in Settings, then retry the run.")
_UPLOAD = msg("Test the account's connection in Settings, then look at Published.")
_REMEDIES = {
    Stage.SCRAPE: msg("Check this machine's network, then the failing sources on Sources."),
    Stage.IMAGE: msg("Check the text and image models in Settings, then retry the run."),
    **dict.fromkeys(UPLOAD_STAGE.values(), _UPLOAD),
}


def remedy(stage: Stage) -> Message:
    return _REMEDIES.get(stage, _MODEL)

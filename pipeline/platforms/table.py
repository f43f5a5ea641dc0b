"""Each platform's effects. Its rules are in `core/platforms/table.py`."""

from core.contracts.base import Platform
from pipeline.platforms.effects import Effects
from pipeline.platforms.instagram import InstagramEffects
from pipeline.platforms.x import XEffects

EFFECTS: dict[Platform, Effects] = {Platform.X: XEffects(), Platform.INSTAGRAM: InstagramEffects()}

"""Each platform's rules. Its effects are in `pipeline/platforms/table.py`."""

from core.contracts.base import Platform
from core.platforms.instagram import InstagramRules
from core.platforms.rules import Rules
from core.platforms.x import XRules

RULES: dict[Platform, Rules] = {Platform.X: XRules(), Platform.INSTAGRAM: InstagramRules()}

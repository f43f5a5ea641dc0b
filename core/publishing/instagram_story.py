"""What sets an Instagram Story apart from a post in the feed."""

from datetime import timedelta

from core.contracts.base import Platform
from core.messages import msg

PLATFORM = Platform.INSTAGRAM
NAME = msg("Instagram Story")
ADDRESS = r"instagram\.com/stories/[\w.]+/\d+"
LIFE = timedelta(hours=24)

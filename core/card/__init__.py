"""The Instagram card: a 1080×1350 JPEG drawn from a spec, a brand and optional art."""

from core.card.brand import Brand
from core.card.render import render_card

__all__ = ["Brand", "render_card"]

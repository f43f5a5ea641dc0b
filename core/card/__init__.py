"""Cards, slides and Stories: JPEGs drawn from a spec, a brand and optional art."""

from core.card.brand import Brand
from core.card.render import check_fit, render_card, render_story

__all__ = ["Brand", "check_fit", "render_card", "render_story"]

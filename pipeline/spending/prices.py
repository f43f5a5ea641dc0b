"""A model whose price nobody has entered counts as the dearest, so that the caps still hold."""

from core.preferences import Preferences

# The dearest that the services sell, in US dollars: for a million tokens in and out, and a picture.
DEAREST_MODEL = (10.0, 50.0)
DEAREST_IMAGE = 0.25


def model_price(preferences: Preferences, model: str) -> tuple[float, float]:
    ins, outs = zip(DEAREST_MODEL, *preferences.model_prices.values(), strict=True)
    return preferences.model_prices.get(model, (max(ins), max(outs)))


def image_price(preferences: Preferences) -> float:
    """The shipped price is that of the shipped model."""
    shipped = Preferences()
    other_model = preferences.image_model != shipped.image_model
    if other_model and preferences.image_price == shipped.image_price:
        return DEAREST_IMAGE
    return preferences.image_price

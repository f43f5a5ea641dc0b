"""What the Results page calls each figure, age and format."""

from core.contracts.results import Age, Format, Metric
from core.messages import msg

METRICS = {
    Metric.VIEWS: msg("Views"),
    Metric.LIKES: msg("Likes"),
    Metric.COMMENTS: msg("Comments"),
    Metric.SHARES: msg("Shares"),
}
AGES = {Age.HOUR: msg("1 hour"), Age.DAY: msg("1 day"), Age.THREE_DAYS: msg("3 days")}
FORMATS = {
    Format.CARD: msg("Card"),
    Format.TEXT: msg("Text only"),
    Format.CAROUSEL: msg("Carousel"),
    Format.ROUND_UP: msg("Round-up"),
    Format.OWN: msg("Own post"),
    Format.STORY: msg("Instagram Story"),
}

"""Breaks words into lines: large, even, and with names and figures kept whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from core.card.geometry import COLUMN
from core.card.phrases import WHOLE, break_costs
from core.card.typeface import Face

# Letters such as "j" and "f" reach a little past their own width.
LINE_WIDTH = COLUMN - 8
# Far more than any card holds, so that a pasted article is refused unmeasured.
MAX_CHARACTERS = 600

_COST_OF_A_PIXEL = 0.018  # a step or two smaller often breaks the lines far better
_COST_OF_A_LINE = 0.1
_COST_OF_A_SPARE_LINE = 1.0


@dataclass(frozen=True)
class Text:
    words: tuple[str, ...]
    spans: tuple[range, ...]  # the words of each line
    face: Face
    breaks_a_name: bool

    @property
    def lines(self) -> list[str]:
        return [" ".join(self.words[span.start : span.stop]) for span in self.spans]

    @property
    def leading(self) -> int:
        return round(self.face.size * (1.08 if self.face.weight == "Bold" else 1.26))

    @property
    def height(self) -> int:
        """From the top of the first line's capitals to the last baseline."""
        return self.face.cap_height + self.leading * (len(self.spans) - 1)


def set_text(
    text: str, faces: Sequence[Face], max_lines: int, width: int = LINE_WIDTH, spare_lines: int = 0
) -> Text | None:
    """The best setting in any of the faces, largest first, or None if there is none."""
    words = tuple(text.split())
    best: tuple[float, Text] | None = None
    for face in faces:
        bonus = face.size * _COST_OF_A_PIXEL
        if best and best[0] <= -bonus:  # not even perfect lines would make up for the size
            break
        for cost, spans in _ways(words, face, max_lines + spare_lines, width):
            cost += _COST_OF_A_SPARE_LINE * (len(spans) > max_lines)
            if best is None or cost - bonus < best[0]:
                broken = any(break_costs(words)[span.start] >= WHOLE for span in spans)
                best = cost - bonus, Text(words, spans, face, broken)
    return best[1] if best else None


def _ways(
    words: tuple[str, ...], face: Face, max_lines: int, width: int
) -> list[tuple[float, tuple[range, ...]]]:
    """For each number of lines that can hold the words, the least awkward way and its cost."""
    space = face.width(" ")
    starts = [0, *accumulate(face.width(word) + space for word in words)]
    if starts[-1] > (width + space) * max_lines:
        return []
    costs = break_costs(words)
    ways = []
    reached: dict[int, tuple[float, tuple[range, ...]]] = {0: (0, ())}
    for _ in range(max_lines):
        earlier, reached = reached, {}
        for start, (so_far, spans) in earlier.items():
            for end in range(start + 1, len(words) + 1):
                if (slack := 1 - (starts[end] - starts[start] - space) / width) < 0:
                    break
                cost = so_far + costs[start] + _COST_OF_A_LINE + slack**2
                if end not in reached or cost < reached[end][0]:
                    reached[end] = cost, (*spans, range(start, end))
        if way := reached.pop(len(words), None):
            ways.append(way)
            if way[0] < WHOLE and len(ways) > 1:
                break
    return ways

"""Markdown prompts, and the fence that keeps other people's text from passing as instructions."""

import json
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from pydantic_core import to_jsonable_python

from core.messages import WartaError, msg

MAX_PROMPT_CHARACTERS = 20_000
_VARIABLE = re.compile(r"\{\{\s*([^{}]*?)\s*\}\}")


@cache
def shipped_prompts() -> Mapping[str, str]:
    """Each prompt's Markdown, by name."""
    folder = files("agents") / "prompts"
    names = sorted(file.name for file in folder.iterdir() if file.name.endswith(".md"))
    return {name.removesuffix(".md"): (folder / name).read_text("utf-8") for name in names}


def validate_prompt(name: str, markdown: str) -> None:
    """An edited prompt must use the shipped one's variables, so that no setting goes unheard."""
    if not markdown.strip():
        raise WartaError(msg("The prompt {name} is empty. Write one or reset it.", name=name))
    if len(markdown) > MAX_PROMPT_CHARACTERS:
        raise WartaError(
            msg(
                "The prompt {name} is longer than {limit} characters. Shorten it.",
                name=name,
                limit=MAX_PROMPT_CHARACTERS,
            )
        )
    expected, used = (set(_VARIABLE.findall(each)) for each in (shipped_prompts()[name], markdown))
    if unknown := used - expected:
        raise WartaError(
            msg(
                "The prompt {name} uses {variables}, which Warta does not know. Remove that.",
                name=name,
                variables=_written(unknown),
            )
        )
    if missing := expected - used:
        raise WartaError(
            msg(
                "The prompt {name} has lost {variables}. Put that back or reset the prompt.",
                name=name,
                variables=_written(missing),
            )
        )


def load_prompt(name: str, overrides: Mapping[str, str]) -> str:
    if name not in overrides:
        return shipped_prompts()[name]
    validate_prompt(name, overrides[name])
    return overrides[name]


def fill(markdown: str, variables: Mapping[str, str]) -> str:
    """One pass, so that braces inside a value stay as they are."""
    return _VARIABLE.sub(lambda found: variables[found[1]], markdown)


def fence(name: str, content: object) -> str:
    """Text goes in as it is, anything else as JSON."""
    if not isinstance(content, str):
        content = json.dumps(to_jsonable_python(content), ensure_ascii=False)
    # With no "<" left, the text can neither close the fence nor spell a local model's
    # control tokens, such as <|im_start|>.
    inert = re.sub("[<＜﹤]", "‹", content)
    return f'<data name="{name}">\n{inert}\n</data>'


def _written(variables: set[str]) -> str:
    return ", ".join("{{" + name + "}}" for name in sorted(variables))

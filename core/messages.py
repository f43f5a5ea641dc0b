"""Sentences for people, kept as template and values so that a page can translate them."""

from pydantic import BaseModel, ConfigDict

from core.translation import translate


class Message(BaseModel):
    model_config = ConfigDict(frozen=True)

    template: str
    values: dict[str, "str | int | Message"] = {}

    def render(self, language: str) -> str:
        values = {
            name: value.render(language) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return translate(language, self.template, self.values).format(**values)

    def __str__(self) -> str:
        return self.render("en")


def msg(template: str, /, **values: "str | int | Message") -> Message:
    """`template` must be a literal: the translation catalogue is extracted from these calls."""
    return Message(template=template, values=values)


class WartaError(Exception):
    """An expected failure. Its message names the cause and, where there is one, what to do."""

    def __init__(self, message: Message) -> None:
        super().__init__(str(message))
        self.message = message


class Outage(WartaError):
    """A service that a stage needs gave no answer. The fault is not this story's."""

"""The outlet's voice settings, as a prompt states them."""

from core.contracts.captions import Voice


def describe_voice(voice: Voice) -> str:
    parts = [voice.notes.strip()]
    if voice.glossary:
        terms = [
            f'- For "{term}", write "{ours}".' for term, ours in sorted(voice.glossary.items())
        ]
        parts.append("\n".join(["Glossary:", *terms]))
    if voice.banned_phrases:
        parts.append("\n".join(["Never write:", *(f"- {each}" for each in voice.banned_phrases)]))
    return "\n\n".join(part for part in parts if part) or "Nothing beyond the above."

"""Reads a reviewer's note on a card, in Indonesian or English, without a model."""

import re

_CLAUSE_BREAK = re.compile(r"[.,;!?\n]|\b(?:dan|tapi|tetapi|namun|lalu|terus|and|but|then)\b")
_ART = (
    r"(?:(?:gambar|gbr|gmbr|[fp]oto|ilustrasi|latar|sampul|art|artwork|image|img|picture|pic|photo"
    r"|illustration|screenshot|background|bg|visual|thumbnail|cover)(?:s|-?nya)?)"
)
_WORDS = (
    r"(?:(?:judul|teks|tulisan|kata|kalimat|kredit|sumber|kategori|typo|headline|title|text|words"
    r"|wording|credit|category|alt|caption)(?:s|-?nya)?)"
)
_CHANGE = r"(?:\w*ganti\w*|\w*ubah|\w*tukar|change|replace|swap|touch)"
_NAMES_ART = re.compile(rf"\b{_ART}\b")
_NAMES_WORDS = re.compile(rf"\b{_WORDS}\b")
# "The text on the picture" and "the image credit" are about words.
_PLACE_OF_WORDS = re.compile(
    rf"\b{_WORDS} (?:(?:di|pada|dalam|on|in|of|for|over) )?(?:the )?{_ART}\b"
    rf"|\b{_ART} (?:credit|text)\b"
)
_DENIED = (
    r"(?:tidak|tak|nggak|ngga|gak|ga|gk|kurang|belum|jangan|bukan|not|no|never|dont|\w+n['’]t)"
)
_LEAVE_IT = re.compile(rf"\b{_DENIED}(?: (?:usah|perlu|need to|be))? {_CHANGE}\b")
_PRAISE = re.compile(
    r"\b(?:tetap|biarkan|biarin|pertahankan|bagus|oke|ok|okay|pas|cocok|aman|keren|mantap"
    r"|keep|leave|stays?|fine|good|great|nice|love)\b"
)
_COMPLAINT = re.compile(
    rf"\b(?:{_CHANGE}|{_DENIED}|lain|lebih|cari|salah|jelek|buram"
    r"|other|another|different|new|find|wrong)\b"
)


def asks_for_other_art(note: str) -> bool:
    """A note says what is wrong, so naming the art is a complaint unless it is to stay."""
    return any(map(_rejects_art, _clauses(note)))


def asks_only_for_other_art(note: str) -> bool:
    clauses = _clauses(note)
    return bool(clauses) and all(_rejects_art(c) and not _NAMES_WORDS.search(c) for c in clauses)


def _clauses(note: str) -> list[str]:
    return [" ".join(each.split()) for each in _CLAUSE_BREAK.split(note.lower()) if each.strip()]


def _rejects_art(clause: str) -> bool:
    if not _NAMES_ART.search(_PLACE_OF_WORDS.sub("", clause)) or _LEAVE_IT.search(clause):
        return False
    return not _PRAISE.search(clause) or bool(_COMPLAINT.search(clause))

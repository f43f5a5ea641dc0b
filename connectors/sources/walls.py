"""Tells an article from the notice that a site shows in its place."""

import re

_LONGEST_BLOCK = 1200
_BLOCK = re.compile(
    r"^(just a moment|attention required|access denied|403 forbidden|are you a (robot|human))"
    r"|(enable|turn on|aktifkan) (javascript|cookies?)|checking your browser|you have been blocked"
    r"|verify(ing)? (that )?you are (a )?human|internet (positif|sehat)"
    r"|situs ini (telah )?diblokir"
    r"|\b(this|our) (web)?site is (currently )?(un|not )available (in|to)\b"
    r"|situs (web )?(ini|kami) tidak (tersedia|dapat diakses) (di|dari) \w+ (anda|kamu)"
    r"|(disable|turn off) your ad ?blocker|(matikan|nonaktifkan) ad ?block"
    r"|(enter|masukkan) (your date of birth|your birth ?date|tanggal lahir)",
    re.IGNORECASE | re.MULTILINE,
)
# These speak of reading, since news about games is full of content that is only for subscribers.
_PAYWALL = re.compile(
    r"(^|[.!?] )((the rest of )?this (article|post) is [\w ]{0,40}\b(subscribers|members)"
    r"|(artikel|berita) ini (hanya|khusus|eksklusif)[\w ]{0,30}\b(pelanggan|anggota)"
    r"|(please )?(subscribe|sign (in|up)|log ?in|register)\b[\w ]{0,30} to "
    r"((continue|keep) reading|read (the (full|rest of th\w+)|this) (article|story|post))"
    r"|(silakan )?((ber)?langganan|masuk|login|daftar)\b[\w ]{0,30} untuk "
    r"((me)?lanjut(kan)? (mem)?baca|membaca (artikel|berita|selengkapnya)))",
    re.IGNORECASE | re.MULTILINE,
)
_CONSENT_TITLE = re.compile(
    r"(before you continue|sebelum (anda |kamu )?(me)?lanjut\w*|(your )?privacy( choices| matters)?"
    r"|(pengaturan|pilihan|persetujuan) (privasi|cookie|kuki)|privasi anda"
    r"|(cookie|privacy) (consent|settings|notice|preferences)|consent)( (to|ke) .{1,40})?",
    re.IGNORECASE,
)
# News about cookies reports on others. Only a notice says outside quotation marks that "we" do it.
_OWN_VOICE = re.compile(
    r"\b(we|our|us|this (web)?site|kami|situs (web )?ini)\b[^.!?]{0,90}"
    r"\b((?-i:cookies)|cookie(?! run)|kuki|your (privacy|consent|(personal )?data|device)"
    r"|personal (data|information)|information on a device"
    r"|(privasi|persetujuan|data|perangkat)( anda| kamu|mu)|data pribadi)\b",
    re.IGNORECASE,
)
_CONSENT = re.compile(
    r"\b((accept|reject|allow|decline|refuse) (all|cookies)|i (agree|accept)|consent"
    r"|by (continuing|clicking|using)|your (choices?|preferences|experience)|legitimate interest"
    r"|(manage|change|customi[sz]e)( \w+){0,2} (settings|options|preferences)|more options"
    r"|(privacy|cookie) (policy|cent(re|er)|settings|notice)|personali[sz]\w+|advertising|ads"
    r"|(terima|tolak|izinkan|setujui) semua|(meny|s)etuju\w*|persetujuan|pilihan (anda|kamu)"
    r"|dengan (melanjutkan|mengklik|menggunakan situs)"
    r"|(kebijakan|pusat|pengaturan) (privasi|cookie)"
    r"|\w*personalisasi\w*|iklan|preferensi|pengalaman (anda|kamu|menjelajah))\b",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'“[^”]*”|"[^"]*"')


def is_wall(title: str, text: str, *, dated: bool) -> bool:
    """A `dated` page says when it was published, so it may well be news about a block."""
    if not dated and len(text) < _LONGEST_BLOCK and _BLOCK.search(f"{title}\n{text}"):
        return True
    if len(text) < _LONGEST_BLOCK and _PAYWALL.search(_QUOTED.sub("", text)):
        return True  # what little it shows would pass for the whole article
    about = [line for line in text.split("\n\n") if _CONSENT.search(line) or _speaks(line)]
    if _CONSENT_TITLE.fullmatch(title):
        return bool(about)
    asks = any(map(_speaks, about)) and any(map(_CONSENT.search, about))
    # A report that cites such a notice still spends most of its words on its own headline.
    on_topic = len(_words(title) & _words(text)) > max(len(_words(title)) / 2, 2)
    return asks and not on_topic and sum(map(len, about)) > len(text) / 2


def without_consent_notice(text: str) -> str:
    """For a banner that came along with the article."""
    lines = text.split("\n\n")
    return "\n\n".join(line for line in lines if not _is_notice(line))


def _is_notice(line: str) -> bool:
    opens_so = re.match(r"we |this (web)?site |kami |situs (web )?ini ", line, re.IGNORECASE)
    on_cookies = re.search(r"\b(cookies?|kuki)\b", line)
    return bool(opens_so and on_cookies and _speaks(line) and _CONSENT.search(line))


def _speaks(line: str) -> bool:
    return bool(_OWN_VOICE.search(_QUOTED.sub("", line)))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.casefold()))

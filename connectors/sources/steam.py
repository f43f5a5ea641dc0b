"""Steam news: the GetNewsForApp reply, its BBCode, and its doubled announcements."""

import html
import re
from datetime import datetime, timedelta
from urllib.parse import quote

from pydantic import BaseModel

from connectors.sources.dates import from_epoch
from connectors.sources.text import headline, one_line, opening, picture_urls, read_html
from core.contracts.items import FetchResult, RawItem, SourceKind, Tier
from core.contracts.research import Article
from core.text.urls import web_url

SITES = ("store.steampowered.com", "steamcommunity.com")
NEWS_URL = "https://api.steampowered.com/ISteamNews/GetNewsForApp/v2/?appid={}"

_CLAN_IMAGES = "https://clan.akamai.steamstatic.com/images"
_STORE_ART = "https://shared.akamai.steamstatic.com/store_item_assets/steam/apps/{}/{}.jpg"
_BLOCKS = "p|h[1-6]|list|olist|\\*|hr|quote|code|table|tr|expand|carousel|center|previewyoutube"
_INLINE = "b|i|u|s|c|strike|spoiler|noparse|color|size|td|th|url|img|video|dynamiclink|emoticon"
# Only known names: patch notes also put headings such as "[ General ]" or "[MAPS]" in brackets.
_TAG = re.compile(rf"(?<!\\)\[/?(?:({_BLOCKS})|{_INLINE})(?:(?:=| \w+=)[^\[\]]*)?\]", re.IGNORECASE)
# As in "Press [B] to build". A tag would be closed.
_KEY = re.compile(r"(?<!\\)\[([BCIPSU])\](?!(?:(?!\[(?i:\1)\]).)*?\[/(?i:\1)\])", re.DOTALL)
_PICTURE = re.compile(
    r'\[img\]([^\[\]"]*)\[/img\]|\[img src="([^"\[\]]*)"[^\[\]]*\]', re.IGNORECASE
)
_VIDEO = re.compile(r'\[previewyoutube="?([\w-]{11})[^\[\]]*\]', re.IGNORECASE)
_APP_PAGE = re.compile(
    r"https?://(?:store\.steampowered\.com/(?:news/)?app|steamcommunity\.com/(?:app|games|ogg))"
    r"/([0-9]{1,10})(?![^/?#])"
)
_APP_ART = re.compile(_STORE_ART.format("([0-9]{1,10})", "header"))
_LINK = re.compile(r'\[url="?([^"\[\]\s]+)[^\[\]]*\]', re.IGNORECASE)
_STRUCK = re.compile(r"(?<!\\)\[(s|strike)\]((?:(?!\[\1\]).)*?)\[/\1\]", re.IGNORECASE | re.DOTALL)
_BARE_PICTURE = re.compile(r'(?<!")\{STEAM_CLAN_(?:LOC_)?IMAGE\}[^\s<\[]*')
_CUT_TAG = re.compile(rf"\[/?(?:{_BLOCKS}|{_INLINE})(?:[= ][^\[\]]*)?(?:\.\.\.)?$")


class _Post(BaseModel):
    gid: str | int = ""
    title: str = ""
    url: str = ""
    contents: str = ""
    feedlabel: str = ""
    feedname: str = ""
    feed_type: int = 0
    date: float | None = None


class _News(BaseModel):
    appid: int = 0
    newsitems: list[_Post] = []


def read_news(appnews: object, now: datetime) -> FetchResult:
    news = _News.model_validate(appnews)
    items = [_item(post, news.appid, now) for post in news.newsitems]
    return FetchResult(
        title=f"Steam {news.appid}", items=without_stubs([i for i in items if i.title])
    )


def _item(post: _Post, app: int, now: datetime) -> RawItem:
    official = post.feed_type == 1 or post.feedname.startswith("steam_")
    # Steam puts the outlet's name in the path, spaces and all.
    url = web_url(quote(one_line(post.url), safe="%/:?&=#+,;@~"))
    url = url or f"https://store.steampowered.com/news/app/{app}/view/{quote(str(post.gid))}"
    body = read_html(bbcode_as_html(post.contents), url)
    store_art = [_STORE_ART.format(app, name) for name in ("library_hero", "header")]
    return RawItem(
        source=SourceKind.STEAM,
        title=headline(post.title) or opening(body.text),
        content=body.text,
        url=url,
        published=from_epoch(post.date),
        scraped_at=now,
        outlet="Steam" if official else one_line(post.feedlabel) or "Steam",
        tier=Tier.OFFICIAL if official else Tier.PRESS,
        guid=one_line(str(post.gid)) or None,
        image_urls=picture_urls(body.pictures[:6] + store_art),
        links=body.links,
        video=body.video,
        whole=official,
    )


def app_of(article: Article) -> int | None:
    """The game from whose own Steam page the article comes."""
    # The news API's links name no game, but `_item` ends each post's pictures with its game's.
    art = article.image_urls[-1] if article.image_urls and article.tier is Tier.OFFICIAL else ""
    found = _APP_PAGE.match(article.url) or _APP_ART.fullmatch(art)
    return int(found[1]) if found else None


def bbcode_as_html(markup: str) -> str:
    """Text with no BBCode in it is taken to be HTML already."""
    if not (_TAG.search(markup) or "{STEAM_CLAN_" in markup):
        return markup
    if not re.search(r"</(?:a|p|b|li|div)>|<br ?/?>", markup):
        markup = html.escape(html.unescape(markup), quote=False).replace("\n", "<br>")
    markup = _STRUCK.sub(r"<del>\2</del>", _KEY.sub(r"\\\g<0>", markup))
    markup = _PICTURE.sub(lambda found: f'<img src="{found[1] or found[2]}">', markup)
    markup = _VIDEO.sub(r'<br><iframe src="//youtube.com/embed/\1"></iframe>', markup)
    markup = _BARE_PICTURE.sub(r'<img src="\g<0>">', markup)
    markup = _LINK.sub(r'<a href="\1">', _CUT_TAG.sub("", markup)).replace("[/url]", "</a>")
    markup = _TAG.sub(_replacement, markup).replace("\\[", "[")
    return "<p>" + re.sub(r"\{STEAM_CLAN_(?:LOC_)?IMAGE\}", _CLAN_IMAGES, markup)


def _replacement(tag: re.Match[str]) -> str:
    return "<br>" if tag[1] else " " if tag[0].lower() in ("[/td]", "[/th]") else ""


def without_stubs(items: list[RawItem]) -> list[RawItem]:
    """Steam can carry one announcement twice, in full and as a stub. The full one stays."""
    namesakes: dict[str, list[RawItem]] = {}
    stubs = set()
    for item in sorted(items, key=lambda item: -len(item.content)):
        if item.source is SourceKind.STEAM:
            longer = namesakes.setdefault(item.title.casefold(), [])
            if any(_is_stub(item, full) for full in longer):
                stubs.add(id(item))
            else:
                longer.append(item)
    return [item for item in items if id(item) not in stubs]


def _is_stub(short: RawItem, full: RawItem) -> bool:
    # A title is not enough: some games give every patch the same one, twice in a day.
    apart = abs((short.published or short.scraped_at) - (full.published or full.scraped_at))
    start = re.sub(r"\W", "", short.content)
    repeats = start[: len(start) * 4 // 5] in re.sub(r"\W", "", full.content)
    is_pointer = len(short.content) < min(200, len(full.content) / 2)
    return (repeats and apart < timedelta(days=1)) or (is_pointer and apart <= timedelta(hours=1))

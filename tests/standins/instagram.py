"""The Instagram Graph API.

Routes for `fail`: container, status, publish, permalink, media_list, story_list, delete, quota,
me, pages, profile, refresh, insights.
"""

import io
import re
import secrets
from dataclasses import dataclass
from datetime import timedelta
from http.client import HTTPException
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from PIL import Image

from tests.standins.platform import PlatformStandIn
from tests.standins.server import Reply

USER_ID = "17841400000000001"
# What each kind of container may be given, besides the token.
FIELDS = {
    "IMAGE": {"image_url", "caption", "alt_text", "is_ai_generated"},
    "SLIDE": {"image_url", "is_carousel_item", "alt_text"},
    "CAROUSEL": {"media_type", "children", "caption", "is_ai_generated"},
    "STORIES": {"media_type", "image_url", "is_ai_generated"},
}
ANY_USER = r"178414\d{11}"
ROUTES = [
    ("POST", f"/{ANY_USER}/media", "container"),
    ("POST", f"/{ANY_USER}/media_publish", "publish"),
    ("GET", f"/{ANY_USER}/media", "media_list"),
    ("GET", f"/{ANY_USER}/stories", "story_list"),
    ("GET", f"/{ANY_USER}/content_publishing_limit", "quota"),
    ("GET", f"/{ANY_USER}", "profile"),
    ("GET", "/me", "me"),
    ("GET", "/me/accounts", "pages"),
    ("GET", "/refresh_access_token", "refresh"),
    ("GET", r"/\d+", "permalink"),
    ("GET", r"/\d+/insights", "insights"),
    ("DELETE", r"/\d+", "delete"),
]


def graph_error(code, subcode=None, message="Something went wrong.", status=400):
    error = {"message": message, "type": "OAuthException", "code": code, "fbtrace_id": "A1"}
    return Reply({"error": error | ({"error_subcode": subcode} if subcode else {})}, status)


def fields_of(request):
    return request.query | request.form()


def signed_in(serve):
    def guarded(self, request):
        token = fields_of(request).get("access_token", "")
        if token not in self.access_tokens:
            # Meta quotes the token that it could not read.
            return graph_error(190, message=f"Malformed access token {token}")
        if self.owner_of_object(request) not in (None, self.account(request).user_id):
            return graph_error(100, 33, "The object does not exist.")
        return serve(self, request)

    return guarded


@dataclass
class Container:
    caption: str
    details: dict
    slow_polls: float
    status: str = "FINISHED"
    kind: str = "IMAGE"  # or SLIDE, CAROUSEL or STORIES
    children: tuple = ()
    short_lived: bool = False  # it expires just after it has said that it is finished


class InstagramStandIn(PlatformStandIn):
    user_id = USER_ID
    username = "warta_test"

    def __init__(self):
        super().__init__()
        self.token = f"ig-access-{secrets.token_hex(12)}"
        self.access_tokens = {self.token}
        self.issued = [self.token]  # every secret that was ever handed out
        self.refreshes = 0
        self.facebook_login = False  # only that kind can delete
        self.slow_polls = 0  # how often each new container answers IN_PROGRESS
        self.grants_insights = True
        self.quota_total = 10_000
        self.page_size = 100
        self.containers = {}
        self.stories = []  # `posts` is the feed

    @property
    def settings(self):
        return {
            "instagram_api_url": self.url,
            "instagram_access_token": self.token,
            "instagram_user_id": self.user_id,
        }

    def expire_tokens(self):
        self.access_tokens.clear()

    def expire_latest_upload(self, kind=None):
        unpublished = [c for c in list(self.containers.values()) if c.status == "FINISHED"]
        for container in [c for c in unpublished if kind in (None, c.kind)][-1:]:
            container.status = "EXPIRED"

    @property
    def live_stories(self):
        since = self.now() - timedelta(hours=24)
        return [story for story in self.stories if not story.deleted and story.created_at > since]

    def find(self, post_id):
        return super().find(post_id) or next(
            (s for s in self.live_stories if s.id == post_id), None
        )

    def account(self, request):
        return self.owner(fields_of(request).get("access_token"))

    def owner_of_object(self, request):
        """The user id of the account, container or post that the request is about, if any."""
        if user := re.search(f"/({ANY_USER})(/|$)", request.path):
            return user[1]
        object_id = request.path.removesuffix("/insights").rpartition("/")[2]
        if container := self.containers.get(object_id):
            return container.details["user_id"]
        return post.user_id if (post := self.find(object_id)) else None

    def route(self, request):
        path = re.sub(r"^/v\d+\.\d+", "", request.path)
        if request.method == "GET" and path[1:] in self.containers:
            return "status"
        for method, pattern, name in ROUTES:
            if method == request.method and re.fullmatch(pattern, path):
                return name
        return None

    @signed_in
    def me(self, request):
        if self.facebook_login:
            return graph_error(100, message="Tried accessing nonexisting field (user_id)")
        account = self.account(request)
        return Reply({"id": "99", "user_id": account.user_id, "username": account.username})

    @signed_in
    def pages(self, request):
        if not self.facebook_login:
            return graph_error(100, message="Tried accessing nonexisting field (accounts)")
        linked = {"id": self.account(request).user_id}
        return Reply({"data": [{"id": "77", "instagram_business_account": linked}]})

    @signed_in
    def profile(self, request):
        account = self.account(request)
        return Reply({"id": account.user_id, "username": account.username})

    @signed_in
    def refresh(self, request):
        if request.query.get("grant_type") != "ig_refresh_token":
            return graph_error(100, message="Unsupported grant_type")
        token = f"ig-access-{secrets.token_hex(12)}"
        self.access_tokens.add(token)
        self.issued.append(token)
        if account := self.owners.get(request.query["access_token"]):
            self.owners[token] = account
        self.refreshes += 1
        return Reply({"access_token": token, "token_type": "bearer", "expires_in": 60 * 86400})

    @signed_in
    def quota(self, request):
        config = {"quota_total": self.quota_total, "quota_duration": 86400}
        return Reply({"data": [{"quota_usage": len(self.posts + self.stories), "config": config}]})

    @signed_in
    def container(self, request):
        fields = fields_of(request)
        is_slide = fields.get("is_carousel_item") == "true"
        kind = fields.get("media_type", "SLIDE" if is_slide else "IMAGE")
        if extra := fields.keys() - FIELDS[kind] - {"access_token"}:
            return graph_error(100, message=f"The param {min(extra)} is not allowed for {kind}")
        if len(fields.get("caption", "")) > 2200:
            return graph_error(36004, 2207010, "The caption is too long.")
        user_id = self.account(request).user_id
        children = tuple(
            map(self.containers.get, filter(None, fields.get("children", "").split(",")))
        )
        if kind == "CAROUSEL":
            if refusal := self._refusal_of_children(children, user_id):
                return refusal
            images = tuple(child.details["images"][0] for child in children)
            alt_texts = tuple(child.details["alt_texts"][0] for child in children)
        else:
            images, alt_texts = (
                (self._download(fields["image_url"]),),
                (fields.get("alt_text", ""),),
            )
            if refusal := self._refusal_of_image(images[0], kind):
                return refusal
        details = {
            "user_id": user_id,
            "images": images,
            "alt_texts": alt_texts,
            "ai": fields.get("is_ai_generated") == "true",
        }
        container_id = self.new_id()
        self.containers[container_id] = Container(
            fields.get("caption", ""), details, self.slow_polls, kind=kind, children=children
        )
        return Reply({"id": container_id})

    def _refusal_of_children(self, children, user_id):
        if not 2 <= len(children) <= 10:
            return graph_error(100, 2207028, "Carousels need at least 2 and at most 10 photos.")
        if not all(c and (c.kind, c.details["user_id"]) == ("SLIDE", user_id) for c in children):
            return graph_error(100, message="Invalid children.")
        if any(child.slow_polls > 0 for child in children):
            return graph_error(9007, 2207027, "The media is not ready for publishing.")
        if any(child.status == "EXPIRED" for child in children):
            return graph_error(-2, 2207020, "The media has expired.")
        if any(child.status != "FINISHED" for child in children):
            return graph_error(100, message="Invalid children.")
        return None

    def _refusal_of_image(self, image, kind):
        if image is None:
            return graph_error(9004, 2207052, "Only photo or video can be accepted as media type.")
        if not image.startswith(b"\xff\xd8"):
            return graph_error(36001, 2207005, "The image format is not supported.")
        if len(image) > 8 * 2**20:
            return graph_error(36000, 2207004, "The image is too large.")
        width, height = Image.open(io.BytesIO(image)).size
        if not (width * 16 == height * 9 if kind == "STORIES" else 0.8 <= width / height <= 1.91):
            return graph_error(36003, 2207009, "The aspect ratio is not supported.")
        return None

    def _download(self, address):
        if urlsplit(address).hostname not in ("127.0.0.1", "localhost"):
            return None  # a test never leaves this machine
        try:
            with build_opener(ProxyHandler({})).open(address, timeout=30) as response:
                return response.read()
        except (OSError, HTTPException):
            return None

    @signed_in
    def status(self, request):
        container_id = request.path.rpartition("/")[2]
        container = self.containers[container_id]
        container.slow_polls -= 1
        status = "IN_PROGRESS" if container.slow_polls >= 0 else container.status
        if container.short_lived and status == "FINISHED":
            container.status = "EXPIRED"
        return Reply({"id": container_id, "status_code": status, "status": status.title()})

    @signed_in
    def publish(self, request):
        container = self.containers.get(fields_of(request)["creation_id"])
        if container is None or container.details["user_id"] != self.account(request).user_id:
            return graph_error(24, 2207008, "The media builder does not exist.")
        if container.slow_polls > 0:
            return graph_error(9007, 2207027, "The media is not ready for publishing.")
        if container.kind == "SLIDE" or container.status == "ERROR":
            return graph_error(100, message="The container cannot be published.")
        if any(each.status == "EXPIRED" for each in (container, *container.children)):
            return graph_error(-2, 2207020, "The media has expired.")
        if len(self.posts + self.stories) >= self.quota_total:
            return graph_error(9, 2207042, "You reached the maximum number of posts.")
        container.status = "PUBLISHED"
        into = self.stories if container.kind == "STORIES" else self.posts
        return Reply({"id": self.store(container.caption, into=into, **container.details).id})

    @signed_in
    def permalink(self, request):
        post = self.find(request.path.rpartition("/")[2])
        if post is None:
            return graph_error(100, 33, "The object does not exist.")
        asked = {"id", *request.query["fields"].split(",")}
        return Reply({name: value for name, value in self._shown(post).items() if name in asked})

    @signed_in
    def insights(self, request):
        post = self.find(request.path.split("/")[-2])
        if post is None:
            return graph_error(100, 33, "The object does not exist.")
        if not self.grants_insights:
            return graph_error(10, message="(#10) Application does not have permission.")
        asked = request.query["metric"].split(",")
        data = [
            {"name": name, "period": "lifetime", "values": [{"value": value}]}
            for name, value in (post.figures or {}).items()
            if name in asked
        ]
        return Reply({"data": data})

    @signed_in
    def media_list(self, request):
        return self._page(request, self.listed(self.account(request).user_id))

    @signed_in
    def story_list(self, request):
        user_id, now = self.account(request).user_id, self.now()
        own = [s for s in self.live_stories if s.user_id == user_id and s.visible_at <= now]
        return self._page(request, own[::-1])

    def _page(self, request, posts):
        if "after" in request.query:
            posts = [post for post in posts if post.id < request.query["after"]]
        size = min(int(request.query.get("limit", 25)), self.page_size)
        body = {"data": [self._shown(post) for post in posts[:size]]}
        if posts:
            body["paging"] = {"cursors": {"after": posts[:size][-1].id}}
        if posts[size:]:
            token = request.query["access_token"]
            body["paging"]["next"] = f"{self.url}{request.path}?access_token={token}"
        return Reply(body)

    @signed_in
    def delete(self, request):
        if not self.facebook_login:
            return graph_error(100, message="Unsupported delete request.")
        post = self.find(request.path.rpartition("/")[2])
        if post is None:
            return graph_error(100, 33, "The object does not exist.")
        post.deleted = True
        return Reply({"success": True})

    def _shown(self, post):
        page = f"stories/{self.username}" if post in self.stories else "p"
        return {
            "id": post.id,
            "caption": post.text.strip(),
            "timestamp": post.created_at.strftime("%Y-%m-%dT%H:%M:%S+0000"),
            "permalink": f"https://www.instagram.com/{page}/{post.id}/",
        }

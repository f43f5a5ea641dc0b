"""X's API v2 and its OAuth 2 sign-in.

Routes for `fail`: post, timeline, search, upload, alt_text, delete, me, user, authorize,
token_grant. A request, or an unscripted reply, that breaks X's specification fails the test.
"""

import base64
import hashlib
import re
import secrets
import time
from datetime import datetime
from urllib.parse import urlencode

from tests.standins import x_specification, x_views
from tests.standins.platform import PlatformStandIn
from tests.standins.server import Reply
from tests.standins.x_views import LINK

ROUTES = [
    ("POST", "/2/tweets", "post"),
    ("GET", r"/2/users/\d+/tweets", "timeline"),
    ("GET", "/2/tweets/search/recent", "search"),
    ("GET", r"/2/users/by/username/\w+", "user"),
    ("POST", "/2/media/upload", "upload"),
    ("POST", "/2/media/metadata", "alt_text"),
    ("DELETE", r"/2/tweets/\d+", "delete"),
    ("GET", "/2/users/me", "me"),
    ("GET", "/i/oauth2/authorize", "authorize"),
    ("POST", "/2/oauth2/token", "token_grant"),
]


def problem(status, detail="Something went wrong.", title="Error"):
    body = {"title": title, "detail": detail, "type": "about:blank", "status": status}
    return Reply(body | {"code": status, "message": detail}, status)  # the guides' and the file's


def rate_limited(seconds):
    headers = {"x-rate-limit-remaining": 0, "x-rate-limit-reset": int(time.time() + seconds)}
    return Reply({"errors": [{"code": 88, "message": "Rate limit exceeded"}]}, 429, headers)


def token_of(request):
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def signed_in(serve):
    def guarded(self, request):
        if token_of(request) not in self.access_tokens:
            return problem(401, "Unauthorized", "Unauthorized")
        reply = serve(self, request)
        self.note(request, x_specification.reply_faults(request, reply))
        return reply

    return guarded


class XStandIn(PlatformStandIn):
    user_id = "4242"
    username = "warta_test"

    def __init__(self):
        super().__init__()
        self.token = f"x-access-{secrets.token_hex(12)}"
        self.access_tokens = {self.token}
        self.refresh_tokens = set()
        self.issued = [self.token]  # every secret that was ever handed out
        self.refreshes = 0
        self.signing_in = None  # the Account that agrees at `authorize`, if not the first
        self.expires_in = 7200
        self.premium = False
        self.page_size = 100
        self.nulls = False  # whether reads give null wherever they may
        self.withheld_fields = set()  # left out of reads although they are asked for
        self.bill = 0  # US dollars, at X's list prices
        self.posts_returned = 0  # by timelines and searches, which X bills by this
        self.violations = []
        self.routes = {}  # further routes: {(method, path): function of the request}
        self.authorize_url = f"{self.url}/i/oauth2/authorize"
        self._media = {}
        self._codes = {}

    @property
    def settings(self):
        return {"x_api_url": self.url, "x_access_token": self.token}

    def expire_tokens(self):
        self.access_tokens.clear()

    def expire_latest_upload(self):
        for media in list(self._media.values())[-1:]:
            media["user_id"] = None

    def issue_tokens(self, account=None):
        access, refresh = (f"x-{kind}-{secrets.token_hex(12)}" for kind in ("access", "refresh"))
        self.access_tokens.add(access)
        self.refresh_tokens.add(refresh)
        self.issued += [access, refresh]
        if account:
            self.owners |= {access: account, refresh: account}
        return {
            "token_type": "bearer",
            "expires_in": self.expires_in,
            "access_token": access,
            "refresh_token": refresh,
            "scope": "tweet.read tweet.write users.read media.write offline.access",
        }

    def __exit__(self, *_):
        super().__exit__()
        assert not self.violations, self.violations

    def note(self, request, faults):
        self.violations += [f"{request.method} {request.path}: {fault}" for fault in faults]

    def answer(self, request):
        if faults := x_specification.request_faults(request):
            self.note(request, faults)
            return problem(400, faults[0], "Invalid Request")
        return super().answer(request)

    def route(self, request):
        if (request.method, request.path) in self.routes:
            return "added"
        for method, path, name in ROUTES:
            if method == request.method and re.fullmatch(path, request.path):
                return name
        return None

    def added(self, request):
        return self.routes[request.method, request.path](request)

    def authorize(self, request):
        """The user agrees at once."""
        query = request.query
        if query.get("response_type") != "code" or query.get("code_challenge_method") != "S256":
            return problem(400, "response_type or code_challenge_method is wrong")
        code = secrets.token_hex(12)
        self._codes[code] = (query, time.monotonic() + 30)
        answer = urlencode({"state": query["state"], "code": code})
        return Reply(status=302, headers={"Location": f"{query['redirect_uri']}?{answer}"})

    def token_grant(self, request):
        form = request.form()
        with self.lock:
            if "client_id" not in form and "Basic " not in request.headers.get("Authorization", ""):
                return Reply({"error": "unauthorized_client"}, 401)
            if form.get("grant_type") == "authorization_code" and self._redeem(form):
                return Reply(self.issue_tokens(self.signing_in))
            if form.get("refresh_token") in self.refresh_tokens:
                self.refresh_tokens.remove(form["refresh_token"])
                self.refreshes += 1
                return Reply(self.issue_tokens(self.owners.get(form["refresh_token"])))
        description = "Value passed for the token was invalid."
        return Reply({"error": "invalid_request", "error_description": description}, 400)

    def _redeem(self, form):
        asked, deadline = self._codes.pop(form.get("code"), ({}, 0))
        digest = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
        return (
            time.monotonic() < deadline
            and asked["redirect_uri"] == form.get("redirect_uri")
            and asked["code_challenge"] == base64.urlsafe_b64encode(digest).decode().rstrip("=")
        )

    @signed_in
    def me(self, request):
        user = self._profile(self._user_id(request))
        self._charge(0.01)
        if "subscription_type" in request.query.get("user.fields", ""):
            user["subscription_type"] = "Premium" if self.premium else "None"
        return Reply({"data": user})

    @signed_in
    def upload(self, request):
        fields = x_specification.form_parts(request)
        if fields.get("media_category") != b"tweet_image" or len(fields["media"]) > 5_000_000:
            return problem(400, "The media is not acceptable.")
        media_id = self.new_id()
        self._media[media_id] = {"image": fields["media"], "user_id": self._user_id(request)}
        data = {"id": media_id, "media_key": f"3_{media_id}", "expires_after_secs": 86400}
        return Reply({"data": data})

    @signed_in
    def alt_text(self, request):
        body = request.json()
        text = body["metadata"]["alt_text"]["text"]
        if not self._has_media(request, body["id"]):
            return problem(400, "Invalid mediaId.")
        if not 0 < len(text) <= 1000:
            return problem(400, "The metadata is not acceptable.")
        self._media[body["id"]]["alt_text"] = text
        self._charge(0.005)
        return Reply({"data": {"id": body["id"]}})

    @signed_in
    def post(self, request):
        body = request.json()
        parent = body.get("reply", {}).get("in_reply_to_tweet_id")
        media_ids = body.get("media", {}).get("media_ids", [])
        if not all(self._has_media(request, media_id) for media_id in media_ids):
            return problem(400, "Your media IDs are invalid.")
        if parent and not self.find(parent):
            return problem(403, "You attempted to reply to a post that is deleted.", "Forbidden")
        if len(LINK.sub("x" * 23, body["text"])) > (25_000 if self.premium else 280):
            return problem(403, "You are not permitted to perform this action.", "Forbidden")
        media = [self._media[media_id] for media_id in media_ids]
        post = self.store(
            body["text"],
            parent=parent,
            ai=body.get("made_with_ai", False),
            user_id=self._user_id(request),
            images=tuple(each["image"] for each in media),
            alt_texts=tuple(each.get("alt_text", "") for each in media),
        )
        self._charge(0.2 if LINK.search(post.text) else 0.015)
        return Reply({"data": {"id": post.id, "text": self._shown(post)["text"]}}, 201)

    @signed_in
    def delete(self, request):
        post = self.find(request.path.rpartition("/")[2])
        if post and post.user_id != self._user_id(request):
            return problem(403, "You are not authorized to delete this post.", "Forbidden")
        if post:
            post.deleted = True
        self._charge(0.01)
        return Reply({"data": {"deleted": post is not None}})

    @signed_in
    def user(self, request):
        name = request.path.rpartition("/")[2]
        account = next(each for each in (self, *self.owners.values()) if each.username == name)
        self._charge(0.01)
        return Reply({"data": self._profile(account.user_id)})

    @signed_in
    def timeline(self, request):
        if not 5 <= int(request.query.get("max_results", 10)) <= 100:
            return problem(400, "max_results must be between 5 and 100.")
        return self._page(self.listed(request.path.split("/")[3]), request.query)

    @signed_in
    def search(self, request):
        found = [post for post in reversed(self.live) if request.query["query"] in post.text]
        return self._page(found, request.query)

    def _page(self, posts, query):
        if "start_time" in query:
            start = datetime.fromisoformat(query["start_time"])
            posts = [post for post in posts if post.created_at >= start]
        if token := query.get("pagination_token") or query.get("next_token"):
            posts = [post for post in posts if post.id <= token]
        after, before = int(query.get("since_id", 0)), int(query.get("until_id", 2**64))
        posts = [post for post in posts if after < int(post.id) < before]
        size = min(int(query.get("max_results", 10)), self.page_size)
        page, rest = posts[:size], posts[size:]
        body = {"meta": {"result_count": len(page)}}
        if page:
            body |= self._with_expansions(page, x_views.asked_for(query) - self.withheld_fields)
            body["meta"]["newest_id"] = page[0].id
        if rest:
            body["meta"]["next_token"] = rest[0].id
        return Reply(body)

    def _with_expansions(self, posts, asked):
        def views(posts):
            whole = map(self._shown, posts)
            return [{key: view[key] for key in asked & view.keys()} for view in whole]

        data = views(posts)
        parents = {entry["id"] for view in data for entry in view.get("referenced_posts", [])}
        authors = {view["author_id"] for view in data if "author_id" in view}
        includes = {
            "posts": views(filter(None, map(self.find, parents))),
            "users": list(map(self._profile, authors)),
        }
        self.posts_returned += len(data) + len(includes["posts"])
        self._charge(0.005 * (len(data) + len(includes["posts"])) + 0.01 * len(authors))
        body = {
            "data": data,
            "includes": {kind: found for kind, found in includes.items() if found},
            "errors": [x_views.not_found(parent) for parent in parents if not self.find(parent)],
        }
        return {key: value for key, value in body.items() if value}

    def _profile(self, user_id):
        account = next(each for each in (self, *self.owners.values()) if each.user_id == user_id)
        return {"id": user_id, "name": "Warta", "username": account.username}

    def _charge(self, dollars):
        with self.lock:
            self.bill = round(self.bill + dollars, 6)

    def _user_id(self, request):
        return self.owner(token_of(request)).user_id

    def _has_media(self, request, media_id):
        return self._media.get(media_id, {}).get("user_id") == self._user_id(request)

    def _shown(self, post):
        replies = sum(other.parent == post.id for other in self.live)
        metrics = {"public_metrics": x_views.metrics(post, replies)}
        return x_views.shown(post, self.username, self.nulls) | metrics

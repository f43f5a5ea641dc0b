"""Reddit's API, as far as reading subreddits goes."""

import base64
import re

from tests.standins.server import Reply, StandIn

CLIENT_ID, SECRET, TOKEN = "reddit-client", "reddit-secret-7f3a", "reddit-token-91bc"


class Reddit(StandIn):
    """`subreddits` maps a name to its posts. After `allowance` listings it answers 429."""

    def __init__(self):
        super().__init__()
        self.subreddits = {}
        self.allowance = 1000
        self.reset_seconds = 540

    @property
    def settings(self):
        return {
            "reddit_client_id": CLIENT_ID,
            "reddit_client_secret": SECRET,
            "reddit_url": self.url,
            "reddit_oauth_url": self.url,
        }

    def load(self, name, listing):
        self.subreddits[name] = [child["data"] for child in listing["data"]["children"]]

    def answer(self, request):
        given = request.headers.get("Authorization", "")
        if request.path == "/api/v1/access_token":
            expected = "Basic " + base64.b64encode(f"{CLIENT_ID}:{SECRET}".encode()).decode()
            if given != expected or request.form() != {"grant_type": "client_credentials"}:
                return Reply({"message": "Unauthorized", "error": 401}, 401)
            grant = {"access_token": TOKEN, "token_type": "bearer", "expires_in": 86400}
            return Reply(grant | {"scope": "*"})
        if given.lower() != f"bearer {TOKEN}":
            return Reply(status=403)
        self.allowance -= 1
        limits = {
            "x-ratelimit-remaining": f"{max(self.allowance, 0)}.0",
            "x-ratelimit-used": len(self.requests),
            "x-ratelimit-reset": self.reset_seconds,
        }
        if self.allowance < 0:
            return Reply({"message": "Too Many Requests", "error": 429}, 429, limits)
        found = re.fullmatch(r"/r/(\w+)/hot/?", request.path)
        if not found or found[1] not in self.subreddits:
            return Reply(status=302, headers={"Location": "/subreddits/search.json"})
        return Reply(_listing(self.subreddits[found[1]], request.query), headers=limits)


def _listing(posts, query):
    names = [f"t3_{post['id']}" for post in posts]
    start = names.index(query["after"]) + 1 if "after" in query else 0
    end = start + int(query.get("limit", 25))
    children = [{"kind": "t3", "data": post} for post in posts[start:end]]
    after = names[end - 1] if end < len(posts) else None
    return {"kind": "Listing", "data": {"after": after, "children": children}}


def post(number, **fields):
    permalink = f"/r/Games/comments/p{number}/post/"
    return {
        "id": f"p{number}",
        "title": f"Post {number}",
        "selftext": "",
        "url": f"https://www.reddit.com{permalink}",
        "permalink": permalink,
        "author": "someone",
        "subreddit": "Games",
        "created_utc": 1798160400.0 + number,
        "score": 10,
        "over_18": False,
        "stickied": False,
    } | fields

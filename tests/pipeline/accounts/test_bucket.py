"""Against a real S3-compatible server: SeaweedFS, on loopback."""

import json
import shutil
import socket
import subprocess
from contextlib import ExitStack

import boto3
import httpx
import pytest
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from core.contracts.base import Platform
from core.messages import WartaError
from pipeline.desk import connecting
from pipeline.platforms import card_hosting, card_server, instagram_tokens
from tests.support.rooms import wait_for

KEYS = {"s3_access_key": "warta-access", "s3_secret_key": "warta-secret"}
JPEG = card_server.sample_image()


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


@pytest.fixture(scope="module")
def endpoint(tmp_path_factory):
    weed = shutil.which("weed")
    if weed is None:
        pytest.skip("SeaweedFS's weed is not on PATH")
    folder = tmp_path_factory.mktemp("weed")
    credentials = [{"accessKey": KEYS["s3_access_key"], "secretKey": KEYS["s3_secret_key"]}]
    identities = [
        {"name": "warta", "credentials": credentials, "actions": ["Admin", "Read", "Write"]},
        {"name": "anonymous", "actions": ["Read:open"]},
    ]
    (folder / "s3.json").write_text(json.dumps({"identities": identities}))
    parts = ("s3", "master", "volume", "filer")
    flags = [f"{part}.port{kind}" for part in parts for kind in ("", ".grpc")]
    ports = dict(zip(flags, free_ports(len(flags)), strict=True))
    command = [
        weed, f"-logdir={folder}", "server", f"-dir={folder}", "-ip=127.0.0.1",
        "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.volumeSizeLimitMB=8",
        "-volume.max=30", "-volume.minFreeSpace=0", "-s3", "-s3.config=s3.json",
        "-s3.port.iceberg=0", "-s3.localSocket=s3.sock", "-filer.localSocket=filer.sock",
        *(f"-{flag}={port}" for flag, port in ports.items()),
    ]  # fmt: skip
    url = f"http://127.0.0.1:{ports['s3.port']}"
    s3 = boto3.client(
        "s3",
        "us-east-1",
        endpoint_url=url,
        aws_access_key_id=KEYS["s3_access_key"],
        aws_secret_access_key=KEYS["s3_secret_key"],
        config=Config(retries={"total_max_attempts": 1}),
    )

    def ready():
        assert server.poll() is None, (folder / "log").read_text()
        try:
            return s3.create_bucket(Bucket="closed")
        except (BotoCoreError, ClientError):
            return None

    with (folder / "log").open("w") as log:
        server = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
    try:
        wait_for(ready, seconds=180)
        s3.create_bucket(Bucket="open")
        yield url
    finally:
        server.kill()
        server.wait()


@pytest.fixture
def with_bucket(make_room, endpoint, instagram):
    given = {"s3_endpoint_url": endpoint, "s3_bucket": "closed", **KEYS, **instagram.settings}
    return lambda **changes: make_room(**given | changes)


@pytest.mark.parametrize("region", ["auto", "us-east-1"])
def test_instagram_downloads_the_card_from_a_signed_address(with_bucket, instagram, region):
    room = with_bucket(s3_region=region)
    url = card_hosting.card_url(room, "a-card_1", JPEG)
    client = instagram_tokens.client(room)
    client.publish(client.create_container(url, "Caption"))

    assert instagram.posts[0].image == JPEG
    assert "X-Amz-Signature=" in url
    assert httpx.get(url, trust_env=False).headers["Content-Type"] == "image/jpeg"
    assert httpx.get(url.partition("?")[0], trust_env=False).status_code == 403


def test_a_public_bucket_gives_a_plain_address(with_bucket, endpoint):
    room = with_bucket(s3_bucket="open", s3_public_url=f"{endpoint}/open/")
    url = card_hosting.card_url(room, "plain", JPEG)
    assert url == f"{endpoint}/open/cards/plain.jpg"
    assert httpx.get(url, trust_env=False).content == JPEG


def test_the_connection_test_shows_no_signature(with_bucket, endpoint):
    hosting = connecting.check_connection(with_bucket(), "editor", Platform.INSTAGRAM)[1]
    assert hosting.passed
    assert str(hosting.message).endswith(f"{endpoint}/closed/cards/test.jpg.")


def test_a_closed_bucket_with_a_public_url_fails_the_test(with_bucket, endpoint):
    room = with_bucket(s3_public_url=f"{endpoint}/closed")
    hosting = connecting.check_connection(room, "editor", Platform.INSTAGRAM)[1]
    assert not hosting.passed
    assert "HTTP 403" in str(hosting.message)


def test_a_wrong_key_is_named_and_not_shown(with_bucket):
    with pytest.raises(WartaError, match="SignatureDoesNotMatch") as error:
        card_hosting.card_url(with_bucket(s3_secret_key="mistyped"), "card", JPEG)
    assert "mistyped" not in str(error.value)

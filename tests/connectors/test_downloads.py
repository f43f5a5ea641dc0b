import gzip
import socket
import ssl
import threading
import tracemalloc
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from connectors import http, public_ip
from connectors.http import DownloadError
from connectors.sources.pictures import fetch_picture
from core.messages import WartaError
from tests.standins.server import Reply
from tests.standins.sites import BLOCK_PAGE, Sites


def download(url, trusted=("127.0.0.1",), seconds=60):
    return http.Transfer(2**20, seconds, trusted).get(url)


@pytest.fixture
def lookups(monkeypatch):
    """Has every name answer with the stand-in's address, and lets that pass for a public one."""
    asked = []
    monkeypatch.setattr(public_ip, "resolve", lambda host: asked.append(host) or ["127.0.0.1"])
    monkeypatch.setattr(public_ip, "is_public", lambda address: True)
    return asked


@pytest.mark.parametrize(
    "address",
    """127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1
    255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ::127.0.0.1
    ::ffff:127.0.0.1 ::ffff:a00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:c0a8:101::1 2001::1""".split(),  # noqa: SIM905
)
def test_private_addresses_in_every_form(address):
    assert not public_ip.is_public(address)


@pytest.mark.parametrize(
    "address", ["8.8.8.8", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808"]
)
def test_public_addresses(address):
    assert public_ip.is_public(address)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
def test_a_private_host_that_nobody_entered_gets_no_request(sites, host):
    url = sites.serve("/admin", "secret").replace("127.0.0.1", host)
    with pytest.raises(DownloadError, match="private address"):
        download(url, trusted=())
    assert sites.requests == []


def test_a_trusted_host_cannot_redirect_to_an_untrusted_private_one(sites):
    inside = sites.serve("/admin", "secret").replace("127.0.0.1", "localhost")
    with pytest.raises(DownloadError, match="private address"):
        download(sites.redirect("/story", inside))
    assert sites.hits("/admin") == []


def test_a_name_with_one_private_answer_among_public_ones_is_refused(sites, monkeypatch):
    monkeypatch.setattr(public_ip, "resolve", lambda host: ["127.0.0.1", "127.0.0.1 again"])
    monkeypatch.setattr(public_ip, "is_public", lambda address: address == "127.0.0.1")
    with pytest.raises(DownloadError, match="private address"):
        download(sites.serve("/a", "text"), trusted=())


def test_the_address_that_was_checked_is_the_one_connected_to(sites, lookups, monkeypatch):
    real, resolved = socket.getaddrinfo, []

    def only_numbers(host, *args, **options):
        resolved.append(host)
        return real("127.0.0.1", *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_numbers)
    url = sites.serve("/a", "text").replace("127.0.0.1", "news.example")
    assert download(url).body == b"text"
    assert (lookups, resolved) == (["news.example"], ["127.0.0.1"])
    assert sites.requests[0].headers["Host"].startswith("news.example:")


def test_a_pinned_connection_checks_the_certificate_against_the_name(
    lookups, monkeypatch, tmp_path
):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    start = datetime.now(UTC) - timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, start, start + timedelta(days=2))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("news.example")]), False)
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, tmp_path / "site.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + secret)
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(path)
    monkeypatch.setattr(http, "_tls", lambda: ssl.create_default_context(cafile=path))
    sites = Sites()
    sites._server.socket = serving.wrap_socket(sites._server.socket, server_side=True)
    with sites:
        url = sites.serve("/a", "text").replace("http://127.0.0.1", "https://news.example")
        assert download(url).body == b"text"
        with pytest.raises(DownloadError, match="certificate"):
            download(url.replace("news.example", "other.example"))


def test_only_http_is_followed(sites, tmp_path):
    (tmp_path / "note").write_text("secret")
    url = (tmp_path / "note").as_uri()
    for address in (url, sites.redirect("/story", url)):
        with pytest.raises(DownloadError, match="Only http"):
            download(address)


def test_redirects_are_followed_but_not_for_ever(sites):
    end = sites.serve("/end", "text")
    assert download(sites.redirect("/start", "end")).url == end
    with pytest.raises(DownloadError, match="without end"):
        download(sites.redirect("/loop", "/loop"))


@pytest.mark.parametrize("fault", ["hang", "drip"])
def test_the_deadline_is_total(sites, fault):
    with pytest.raises(DownloadError, match=r"within 0\.4 seconds"):
        download(getattr(sites, fault)("/feed"), seconds=0.4)


def test_dripping_headers_reach_the_deadline_and_lose_their_connection():
    cut = threading.Event()
    with socket.create_server(("127.0.0.1", 0)) as server:

        def drip():
            with server.accept()[0] as connection:
                try:
                    connection.sendall(b"HTTP/1.1 200 OK\r\nX-Slow: ")
                    while not cut.wait(0.05):
                        connection.sendall(b"a")
                except OSError:
                    cut.set()

        threading.Thread(target=drip, daemon=True).start()
        with pytest.raises(DownloadError, match="did not finish"):
            download(f"http://127.0.0.1:{server.getsockname()[1]}/", seconds=2)
        assert cut.wait(30)


def test_a_name_lookup_that_hangs_reaches_the_deadline(sites, monkeypatch):
    monkeypatch.setattr(public_ip, "resolve", lambda host: sites.closing.wait() and ["127.0.0.1"])
    with pytest.raises(DownloadError, match="did not finish"):
        download(sites.url, trusted=(), seconds=0.2)


def test_the_size_limit_counts_what_is_inflated_without_inflating_it(sites):
    packed = {"Content-Encoding": "gzip"}
    assert (
        download(sites.route("/small", Reply(gzip.compress(b"news"), 200, packed))).body == b"news"
    )
    url = sites.route("/large", Reply(gzip.compress(bytes(60 * 2**20)), 200, packed))
    tracemalloc.start()
    with pytest.raises(DownloadError, match="limit of 1 MB"):
        download(url)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15 * 2**20


def test_an_endless_body_is_cut_at_the_limit(sites):
    url = sites.route("/endless", Reply(iter(lambda: bytes(65536), None)))
    with pytest.raises(DownloadError, match="limit of 1 MB"):
        download(url)


def test_a_dropped_connection_is_tried_once_more(sites):
    replies = iter([None, Reply(b"text")])
    assert download(sites.route("/a", lambda _: next(replies))).body == b"text"


def test_an_error_names_the_host_and_status_but_not_a_key_in_the_address(sites):
    with pytest.raises(DownloadError, match=r"127\.0\.0\.1 .*HTTP 403") as caught:
        download(sites.fail("/feed", 403) + "?key=hunter2")
    assert "hunter2" not in str(caught.value)


def test_a_page_in_place_of_a_picture_is_refused(sites):
    with pytest.raises(WartaError, match="no picture"):
        fetch_picture(sites.serve("/art.jpg", BLOCK_PAGE), {"127.0.0.1"})


def test_the_sample_scheme_reaches_only_sample_art():
    assert fetch_picture("sample-art:ashen-tide", ()).startswith(b"RIFF")
    with pytest.raises(WartaError):
        fetch_picture("sample-art:../sample_art/ashen-tide", ())

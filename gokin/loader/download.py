"""Fetch a URL into the download cache. Only a whole, plausible file is ever kept or returned."""

import hashlib
import json
import logging
import re
import time
from pathlib import Path

lazy import httpx
lazy from filelock import FileLock

from gokin import limits
from gokin.atomic import replacing
from gokin.errors import GokinError, InputError
from gokin.folders import cache_folder
from gokin.loader.opening import read_chunks
from gokin.loader.urls import file_name, public_url
from gokin.progress import task
from gokin.version import __version__

CONNECT_SECONDS = 10.0
SILENCE_SECONDS = 60.0
PAUSES_SECONDS = (0.5, 2.0)  # one before each further attempt

# GO's site refuses the default agents of HTTP libraries.
_USER_AGENT = f"Mozilla/5.0 (compatible; gokin/{__version__})"
_PASSING_STATUSES = {408, 425, 429, 500, 502, 503, 504}
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_NOT_THERE_STATUSES = {403, 404, 410}  # GO's site answers 403 for a file that it lacks


class NotThereError(InputError):
    """The server has no such file, or none for this user."""


class _AttemptFailedError(Exception):
    """A failure that may not happen again."""


def fetch(url: str) -> Path:
    """Return the URL's content as a file in the cache, downloaded unless the server says it is current."""
    logging.getLogger("httpx").addFilter(_hide_queries)
    shown = public_url(url)
    path = _cache_path(url)
    try:
        address = httpx.URL(url)
        if address.scheme not in ("http", "https") or not address.host:
            raise InputError("only http:// and https:// addresses can be fetched", file=shown)
        path.parent.mkdir(mode=0o777 if shown == url else 0o700, parents=True, exist_ok=True)
        client = httpx.Client(
            auth=(address.username, address.password) if address.userinfo else None,
            headers={"User-Agent": _USER_AGENT, "Accept-Encoding": "identity"},
            timeout=httpx.Timeout(SILENCE_SECONDS, connect=CONNECT_SECONDS),
            follow_redirects=True,
            event_hooks={"response": [_stay_on_https]},
        )
        with client, FileLock(path.with_name(".lock")):
            _download_with_retries(client, address.copy_with(userinfo=b""), path, shown)
    except httpx.InvalidURL, UnicodeError:
        raise InputError("this is not a valid URL", file=shown) from None
    except OSError as error:
        raise GokinError(f"cannot keep the download of {shown} in {path.parent}: {error.strerror}") from None
    return path


def _hide_queries(record: logging.LogRecord) -> bool:
    """httpx logs each request's URL."""
    if isinstance(record.args, tuple):
        record.args = tuple(
            public_url(str(one)) if isinstance(one, httpx.URL) else one for one in record.args
        )
    return True


def _stay_on_https(response: httpx.Response) -> None:
    """Follow a redirect from HTTPS to plain HTTP, as the OBO PURLs give, over HTTPS."""
    if response.has_redirect_location and response.url.scheme == "https":
        response.headers["location"] = re.sub(r"(?i)^http://", "https://", response.headers["location"])


def _cache_path(url: str) -> Path:
    """A folder for each URL, down to its user and its query."""
    name = re.sub(r"[^\w.-]", "_", file_name(url), flags=re.ASCII)
    folder = hashlib.sha256(url.encode(errors="backslashreplace")).hexdigest()[:24]
    return cache_folder() / "downloads" / folder / (name[-100:].strip(".") or "download")


def _download_with_retries(client: httpx.Client, address: httpx.URL, path: Path, shown: str) -> None:
    for pause in (0.0, *PAUSES_SECONDS):
        time.sleep(pause)
        try:
            return _download(client, address, path, shown)
        except httpx.TooManyRedirects:
            raise GokinError(f"cannot download {shown}: it redirects without end") from None
        except httpx.TimeoutException:
            cause = "the server did not answer in time"
        except httpx.ConnectError as error:
            target = error.request.url
            cause = f"cannot connect to {target.scheme}://{target.host} ({error})"
        except httpx.ReadError, httpx.RemoteProtocolError:
            cause = "the download was cut off"
        except httpx.HTTPError as error:  # its text may quote the URL
            cause = f"the request failed ({type(error).__name__})"
        except _AttemptFailedError as error:
            cause = str(error)
    raise GokinError(f"cannot download {shown}: {cause}; tried {len(PAUSES_SECONDS) + 1} times")


def _download(client: httpx.Client, address: httpx.URL, path: Path, shown: str) -> None:
    record = path.with_name(".validators.json")
    conditions = _conditions(record, path)
    with client.stream("GET", address, headers=conditions) as response:
        if response.status_code == 304 and conditions:
            return
        answer = f"the server answered {response.status_code} {response.reason_phrase}".rstrip()
        if response.status_code in _PASSING_STATUSES:
            raise _AttemptFailedError(answer)
        if response.status_code in _NOT_THERE_STATUSES:
            raise NotThereError(answer, file=shown)
        if response.status_code != 200:
            raise InputError(answer, file=shown)
        with replacing(path) as temporary:
            _save(response, temporary, path.name, shown)
            _check_content(response, temporary, shown)
            record.unlink(missing_ok=True)
    headers = {ask: response.headers[told] for told, ask in _VALIDATORS.items() if told in response.headers}
    with replacing(record) as temporary:
        temporary.write_text(json.dumps({"stamp": _stamp(path), "headers": headers}), encoding="utf-8")


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _conditions(record: Path, path: Path) -> dict[str, str]:
    """Headers that ask whether the cached file is current. None if it is missing or was altered."""
    try:
        kept = json.loads(record.read_bytes())
        headers = kept["headers"] if kept["stamp"] == _stamp(path) else {}
        return {name: value for name, value in headers.items() if value.isascii()}
    except OSError, ValueError, KeyError, TypeError:
        return {}


def _save(response: httpx.Response, target: Path, name: str, shown: str) -> None:
    declared = int(response.headers.get("content-length", 0))
    cause = f"the download is larger than the limit of {limits.size_text(limits.DOWNLOAD_BYTES)}"
    if declared > limits.DOWNLOAD_BYTES:
        raise InputError(cause, file=shown)
    with target.open("wb") as file, task(f"Downloading {name}", declared or None) as advance:
        for chunk in response.iter_raw():
            file.write(chunk)
            advance(len(chunk))
            if file.tell() > limits.DOWNLOAD_BYTES:
                raise InputError(cause, file=shown)


def _check_content(response: httpx.Response, path: Path, shown: str) -> None:
    start = end = b""
    try:
        for chunk in read_chunks(path, limits.ANNOTATION_BYTES):  # proves a gzip file whole
            start, end = start or chunk[:1000], chunk[-1:]
    except InputError as error:
        raise _AttemptFailedError(error.cause) from None
    if not start:
        raise _AttemptFailedError("the server sent an empty file")
    # Some scripts serve their tables as text/html.
    said_html = "html" in response.headers.get("content-type", "") and not re.search(rb"\t|GO:|^!", start)
    if said_html or re.match(rb"(\xef\xbb\xbf)?\s*[<{]", start):
        raise InputError("the server sent an HTML page or an error message in place of the file", file=shown)
    has_length = "content-length" in response.headers or "transfer-encoding" in response.headers
    with path.open("rb") as file:
        is_packed = file.read(2) in (b"\x1f\x8b", b"PK")
    if not has_length and not is_packed and end not in b"\r\n":
        raise _AttemptFailedError("the download was cut off")

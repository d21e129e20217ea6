"""A polite HTTP client: it says who it is, retries what may pass, and waits when told to."""

import email.utils
import math
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import httpx

from modeling.errors import FactscribeError
from modeling.storage import files
from pipelines.downloads.settings import DownloadSettings

Result = TypeVar("Result")

PAUSES = (1.0, 2.0, 4.0, 8.0, 16.0, 32.0)
"""Seconds between attempts that bring nothing."""
LONGEST_WAIT = 3600.0
_LOOK_UP_RETRIES = 2
_LARGEST_PAGE = 50_000_000
_AS_STORED = {"Accept-Encoding": "identity"}
_certificates = cache(httpx.create_ssl_context)  # Loading them is slow.


class WebError(FactscribeError):
    """Names the address and the cause. What to do about it depends on what was wanted."""


class Missing(WebError):
    """The site has no such file."""


class Refused(WebError):
    """Some servers say this of a file that they lack, or of a folder."""


class _Passing(Exception):
    """Another attempt may succeed."""


class Web:
    """Threads may share one. A `Retry-After` holds back all of them."""

    def __init__(self, settings: DownloadSettings, longest_wait: float = LONGEST_WAIT) -> None:
        about = "; ".join(filter(None, ("bot that builds text corpora", settings.contact)))
        agent = f"Factscribe/{version('factscribe')} ({about}) httpx/{httpx.__version__}"
        self._client = httpx.Client(
            headers={"User-Agent": agent},
            limits=httpx.Limits(max_connections=settings.connections),
            timeout=httpx.Timeout(60, connect=10),
            follow_redirects=True,
            verify=_certificates(),
        )
        self._longest_wait = longest_wait
        self._not_before: dict[str, float] = {}
        self._stopped = threading.Event()

    def __enter__(self) -> "Web":
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def stop(self) -> None:
        """End the other threads' transfers and waits."""
        self._stopped.set()

    def read(self, url: str, limit: int = _LARGEST_PAGE) -> bytes:
        def attempt() -> bytes:
            content = bytearray()
            with self._open("GET", url) as response:
                for chunk in response.iter_bytes():
                    content += chunk
                    if len(content) > limit:
                        raise WebError(f"{url} is larger than the {limit:,} bytes allowed")
            return bytes(content)

        return self._retry(url, attempt, _LOOK_UP_RETRIES)

    def head(self, url: str) -> Mapping[str, str]:
        def attempt(method: str) -> Mapping[str, str]:
            with self._open(method, url, _AS_STORED) as response:
                return response.headers

        with suppress(Refused):  # A signed address allows only GET.
            return self._retry(url, partial(attempt, "HEAD"), _LOOK_UP_RETRIES)
        return self._retry(url, partial(attempt, "GET"), _LOOK_UP_RETRIES)

    def download(self, url: str, path: str, size: int | None, enough: float = math.inf) -> None:
        """Continue the local file to its end, or to `enough` bytes. Those it has are trusted."""

        def held() -> int:
            return os.path.getsize(path) if os.path.exists(path) else 0

        def attempt() -> None:
            if size is not None and held() > size:
                os.remove(path)
            if (start := held()) and (start == size or start >= enough):
                return
            headers = {**_AS_STORED, "Range": f"bytes={start}-"} if start else _AS_STORED
            with self._open("GET", url, headers) as response:
                resumed = response.headers.get("Content-Range", "").startswith(f"bytes {start}-")
                if response.status_code != httpx.codes.OK and not resumed:
                    Path(path).unlink(missing_ok=True)
                    raise _Passing("it sent the wrong range")
                self._save(response, path, "ab" if resumed else "wb", size, enough)
            if size is not None and held() < min(size, enough):
                raise _Passing(f"it ended after {held():,} of {size:,} bytes")

        self._retry(url, attempt, len(PAUSES), held)

    def _save(
        self, response: httpx.Response, path: str, mode: str, size: int | None, enough: float
    ) -> None:
        try:
            with open(path, mode) as file:
                for chunk in response.iter_raw():
                    if size is not None and file.tell() + len(chunk) > size:
                        file.truncate(0)
                        raise WebError(f"{response.url} is longer than the {size:,} bytes listed")
                    self._wait(0)
                    file.write(chunk)
                    if file.tell() >= enough:
                        return
        except OSError as error:
            cause = error.strerror
            raise FactscribeError(f"cannot write {path}: {cause}. {files.DISK_FULL}") from error

    def _retry(
        self,
        url: str,
        attempt: Callable[[], Result],
        retries: int,
        progress: Callable[[], int] = int,
    ) -> Result:
        """An attempt that gets further than any before it does not count as a failure."""
        failures, furthest = 0, progress()
        while True:
            try:
                return attempt()
            except (httpx.TransportError, _Passing) as error:
                if progress() > furthest:
                    failures, furthest = 0, progress()
                if failures == retries:
                    cause = str(error).rstrip(".") or type(error).__name__
                    raise WebError(f"cannot fetch {url}: {cause}") from error
                self._wait(PAUSES[failures])
                failures += 1
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                raise WebError(f"cannot fetch {url}: {error}") from error

    @contextmanager
    def _open(
        self, method: str, url: str, headers: Mapping[str, str] | None = None
    ) -> Iterator[httpx.Response]:
        host = urlsplit(url).netloc
        while (wait := self._not_before.get(host, 0) - time.monotonic()) > 0:
            if wait > self._longest_wait:
                raise WebError(f"{host} is busy, and asks for a pause of {wait:,.0f} seconds")
            self._wait(wait)
        with self._client.stream(method, url, headers=headers) as response:
            status = response.status_code
            answer = f"HTTP {status} {response.reason_phrase}"
            if status in (404, 410):
                raise Missing(f"{url} does not exist")
            if status in (408, 429) or response.is_server_error:
                asked = time.monotonic() + _retry_after(response.headers.get("Retry-After", ""))
                self._not_before[host] = max(asked, self._not_before.get(host, 0))
                raise _Passing(answer)
            if status == 403:
                answer += " (Wikimedia may want your address as `contact` under [download])"
            if not response.is_success and status != httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
                raise Refused(f"cannot fetch {url}: {answer}")
            yield response

    def _wait(self, seconds: float) -> None:
        if self._stopped.wait(seconds):
            raise FactscribeError("the download was stopped")


def _retry_after(header: str) -> float:
    """It gives seconds or a date."""
    if header.isdecimal():
        return float(header)
    date = email.utils.parsedate_tz(header)
    return email.utils.mktime_tz(date) - time.time() if date else 0


def size_in(headers: Mapping[str, str]) -> int | None:
    length = headers.get("Content-Length", "")
    return int(length) if length.isdecimal() else None

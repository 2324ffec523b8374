"""Polite requests to one web service: paced, retried with back-off, and failing with a plain message."""

import os
import re
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self, TypeVar

import httpx
import tenacity

from scholargraph import progress
from scholargraph.errors import ServerError, UsageError

Result = TypeVar("Result")

ATTEMPTS = 6
# A machine with no network should not wait a minute to hear so.
ATTEMPTS_TO_CONNECT = 3
LONGEST_WAIT = 120


class NotFound(ServerError):
    """The service has nothing at that address."""


class _Busy(Exception):
    def __init__(self, status: int, wait: float) -> None:
        super().__init__(f"HTTP {status}")
        self.wait = wait


class Service:
    """`SCHOLARGRAPH_<NAME>_URL` selects a mirror. A key travels in a header, so no URL or log holds it."""

    def __init__(
        self, name: str, url: str, *, key_variable: str = "", interval: float = 0, cool_down: float = 0
    ) -> None:
        self.name, self._key_variable = name, key_variable
        self._interval, self._cool_down, self._last_request = interval, cool_down, -interval
        self._key = os.environ.get(key_variable, "").strip()
        if not re.fullmatch("[!-~]*", self._key):
            raise UsageError(f"{key_variable} holds a space or an unusual character. Copy the key again.")
        self._client = httpx.Client(
            base_url=os.environ.get(f"SCHOLARGRAPH_{name.upper()}_URL") or url,
            headers={"User-Agent": f"scholargraph/{version('scholargraph')} (bibliometric analysis)"}
            | ({"Authorization": f"Bearer {self._key}"} if self._key else {}),
            timeout=httpx.Timeout(120, connect=10),
            follow_redirects=True,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def json(self, path: str, **parameters: str | int) -> Any:
        return self._patiently(lambda: self._checked(self._client.get(path, params=parameters)).json())

    def download(self, path: str, file: Path) -> None:
        """Add to `file` whatever it still lacks."""

        def rest() -> None:
            present = file.stat().st_size if file.exists() else 0
            headers = {"Range": f"bytes={present}-", "Accept-Encoding": "identity"}
            with self._client.stream("GET", path, headers=headers) as response:
                if response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
                    return
                resumed = self._checked(response).status_code == httpx.codes.PARTIAL_CONTENT
                size = int(response.headers.get("Content-Length", 0)) or None
                with (
                    file.open("ab" if resumed else "wb") as out,
                    progress.task(f"Fetching {path}", size) as advance,
                ):
                    for chunk in response.iter_raw():
                        advance(out.write(chunk))

        self._patiently(rest)

    def _patiently(self, request: Callable[[], Result]) -> Result:
        retrying = tenacity.Retrying(
            # A ValueError is a body that is not JSON, as proxies send when they fail.
            retry=tenacity.retry_if_exception_type((_Busy, httpx.RequestError, ValueError)),
            stop=lambda state: (
                state.attempt_number
                >= (ATTEMPTS_TO_CONNECT if isinstance(_failure(state), httpx.ConnectError) else ATTEMPTS)
            ),
            wait=lambda state: max(2 ** (state.attempt_number - 1), getattr(_failure(state), "wait", 0)),
            before=lambda _state: self._pace(),
            before_sleep=lambda state: progress.log.info(
                "%s failed (%s). Trying again in %d s.", self.name, _cause(state), state.upcoming_sleep
            ),
            retry_error_callback=self._give_up,
        )
        return retrying(request)

    def _pace(self) -> None:
        if (early := self._last_request + self._interval - time.monotonic()) > 0:
            time.sleep(early)
        self._last_request = time.monotonic()

    def _give_up(self, state: tenacity.RetryCallState) -> None:
        raise ServerError(
            f"{self.name} at {self._client.base_url.host} does not answer ({_cause(state)}). "
            "Check the network, then run the same command again."
        )

    def _checked(self, response: httpx.Response) -> httpx.Response:
        status, headers = response.status_code, response.headers
        if response.is_success:
            return response
        if status == httpx.codes.TOO_MANY_REQUESTS or response.is_server_error:
            spent = headers.get("X-RateLimit-Remaining") == "0"
            asked = headers.get("Retry-After") or (headers.get("X-RateLimit-Reset", "") if spent else "")
            wait = int(asked) if asked.isdigit() else self._cool_down
            if wait <= LONGEST_WAIT:
                raise _Busy(status, wait)
            advice = f" A free key in {self._key_variable} raises the limit." if self._lacks_key else ""
            raise ServerError(
                f"{self.name} allows no more requests for {wait / 3600:.1f} hours. "
                f"Run the same command then.{advice}"
            )
        response.read()
        said = " ".join(response.text.split()) if "json" in headers.get("Content-Type", "") else ""
        said = (said.replace(self._key, "…") if self._key else said)[:400]
        if status in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN) and self._key_variable:
            said += f" Check the key in {self._key_variable}."
        failure = NotFound if status == httpx.codes.NOT_FOUND else ServerError
        raise failure(f"{self.name} refused the request (HTTP {status}). {said}".strip())

    @property
    def _lacks_key(self) -> bool:
        return bool(self._key_variable) and not self._key


def _failure(state: tenacity.RetryCallState) -> BaseException | None:
    return state.outcome.exception() if state.outcome else None


def _cause(state: tenacity.RetryCallState) -> str:
    failure = _failure(state)
    return (
        "its answer is not JSON"
        if isinstance(failure, ValueError)
        else str(failure) or type(failure).__name__
    )

"""An OpenAI-compatible endpoint that the user names."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from time import sleep
from typing import Any
from urllib.parse import urlsplit

import requests

from snc_search.errors import InputError, SncSearchError

TIMEOUT_SECONDS = 10, 300
PATIENCE_SECONDS = 600  # for a server that is busy or limits the rate
LONGEST_PAUSE_SECONDS = 60
RETRIES = 3  # for one that fails
BUSY, FAILING, REFUSING = {429, 503, 529}, {408, 500, 502, 504}, {400, 403, 413, 422, 451}
SHORTEST_SECRET = 8  # local servers take any key, such as "x"


class RefusedError(SncSearchError):
    """The server gave no answer for this text, but may for another."""


class ChatServer:
    def __init__(self, endpoint: str, model: str, key: str) -> None:
        address = urlsplit(endpoint)
        if address.scheme not in ("http", "https") or not address.hostname or address.username or address.query:
            raise InputError("--endpoint must look like http://localhost:11434/v1. A key goes in SNC_SEARCH_API_KEY.")
        base = endpoint.rstrip("/").removesuffix("/chat/completions") + ("" if address.path.strip("/") else "/v1")
        self.model, self._url, self._key = model, f"{base}/chat/completions", key.strip()
        self._takes_temperature = self._takes_system_role = True
        self._session = requests.Session()
        self._session.auth = self._with_key  # or requests would send a password from ~/.netrc

    def answer(self, prompt: str, text: str, temperature: float, say: Callable[[str], None]) -> str:
        """Some models refuse a temperature or a system message, and are from then on asked without."""
        request: dict[str, Any] = {"model": self.model}
        if self._takes_system_role:
            request["messages"] = [{"role": "system", "content": prompt}, {"role": "user", "content": text}]
        else:
            request["messages"] = [{"role": "user", "content": f"{prompt}\n\n{text}"}]
        if self._takes_temperature:
            request["temperature"] = temperature
        reply = self._post(request, say)
        if reply.status_code in (400, 422):
            if self._takes_temperature and "temperature" in reply.text.lower():
                self._takes_temperature = False
                return self.answer(prompt, text, temperature, say)
            if self._takes_system_role and re.search(r"(?i)\b(?:system|role|developer instruction)", reply.text):
                self._takes_system_role = False
                return self.answer(prompt, text, temperature, say)
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            content = _as_text(reply.json()["choices"][0]["message"].get("content"))
            is_secret = len(self._key) >= SHORTEST_SECRET and self._key.lower() not in text.lower()
            return self._masked(content) if is_secret else content
        what = f"answered {reply.status_code}: {self._masked(reply.text)[:300]}"
        if reply.status_code in REFUSING | FAILING or "content_filter" in reply.text:
            raise RefusedError(f"{self._url} {what}")
        raise self._failure(what)

    def _post(self, request: dict[str, Any], say: Callable[[str], None]) -> requests.Response:
        waited = 0.0
        for attempt in count():
            pause = min(2.0**attempt, LONGEST_PAUSE_SECONDS)
            try:
                reply = self._session.post(self._url, json=request, timeout=TIMEOUT_SECONDS, allow_redirects=False)
            except (requests.RequestException, ValueError) as error:
                if attempt >= RETRIES or not isinstance(error, requests.ConnectionError):
                    raise self._failure(f"did not answer ({type(error).__name__})") from None
            else:
                if reply.status_code in BUSY and "insufficient_quota" not in reply.text:  # no wait mends that
                    with suppress(ValueError):
                        pause = max(pause, float(reply.headers.get("Retry-After", 0)))
                    if waited + pause > PATIENCE_SECONDS:
                        break
                    say(f"The server answered {reply.status_code}. Asking again in {pause:.0f} s.")
                elif reply.status_code not in FAILING or attempt >= RETRIES:
                    break
            sleep(pause)
            waited += pause
        return reply

    def _with_key(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        return request

    def _masked(self, text: str) -> str:
        if len(self._key) >= SHORTEST_SECRET:
            return text.replace(self._key, "***")
        return re.sub(rf"(?<![\w-]){re.escape(self._key)}(?![\w-])", "***", text) if self._key else text

    def _failure(self, what: str) -> SncSearchError:
        return SncSearchError(f"{self._url} {what}\nNothing is lost, and the same command carries on.")


def _as_text(content: str | list[dict[str, Any]] | None) -> str:
    """An answer may come in parts, and is missing where the model declined."""
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content)
    return str(content or "")

"""Keyphrases from a language model behind an OpenAI-compatible endpoint that the user names."""

import json
import re
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter, Retry

from snc_search.errors import InputError, SncSearchError

PROMPT = (
    "Give the 5 to 10 keyphrases that best say what the user's document is about: specific noun phrases "
    "of one to four words, worded as in the document. Answer with a JSON array of strings only."
)
PROMPT_CHARACTERS = 12_000
TIMEOUT_SECONDS = 10, 300
ASKS = 3


class Labeller:
    def __init__(self, endpoint: str, model: str, key: str) -> None:
        address = urlsplit(endpoint)
        if address.scheme not in ("http", "https") or not address.hostname or address.username or address.query:
            raise InputError("--endpoint must look like http://localhost:11434/v1. A key goes in SNC_SEARCH_API_KEY.")
        base = endpoint.rstrip("/").removesuffix("/chat/completions") + ("" if address.path.strip("/") else "/v1")
        self._url, self._model, self._key = f"{base}/chat/completions", model, key.strip()
        retry = Retry(
            4,
            backoff_factor=0.5,
            status_forcelist=[408, 429, 500, 502, 503, 504],
            allowed_methods=None,
            raise_on_status=False,
        )
        self._session = requests.Session()
        self._session.mount(f"{address.scheme}://", HTTPAdapter(max_retries=retry))
        self._session.auth = self._with_key  # or requests would send a password from ~/.netrc

    def _with_key(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        return request

    def keyphrases(self, text: str) -> list[str]:
        """The model's phrases, or none if it will not answer in the form asked for."""
        for attempt in range(ASKS):
            if phrases := _phrases(self._ask(text, temperature=0.3 * attempt)):
                return phrases
        return []

    def _ask(self, text: str, temperature: float) -> str:
        messages = [
            {"role": "system", "content": PROMPT},
            {"role": "user", "content": text[:PROMPT_CHARACTERS]},
        ]
        request: dict[str, Any] = {"model": self._model, "messages": messages, "temperature": temperature}
        try:
            reply = self._session.post(self._url, json=request, timeout=TIMEOUT_SECONDS, allow_redirects=False)
        except (requests.RequestException, ValueError) as error:
            raise self._failure(f"did not answer ({type(error).__name__})") from None
        with suppress(ValueError, LookupError, TypeError):
            return self._masked(str(reply.json()["choices"][0]["message"]["content"]))
        raise self._failure(f"answered {reply.status_code}: {self._masked(reply.text)[:300]}")

    def _masked(self, text: str) -> str:
        return text.replace(self._key, "***") if self._key else text

    def _failure(self, what: str) -> SncSearchError:
        return SncSearchError(f"{self._url} {what}\nThe labels so far are saved, and the same command carries on.")


def _phrases(answer: str) -> list[str]:
    """The last JSON array of strings in an answer, which may hold reasoning and code fences too."""
    for array in reversed(re.findall(r"\[[^\[\]]*\]", answer)):
        with suppress(ValueError):
            phrases = [each.replace(";", " ").strip() for each in json.loads(array) if isinstance(each, str)]
            if any(phrases):
                return list(dict.fromkeys(filter(None, phrases)))
    return []

"""Sends requests to the Messages API, within the run's budget of tokens."""

import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from email.utils import parsedate_to_datetime
from typing import Any

import anthropic
import httpx2

from mechc.design import interrupts, terminal
from mechc.design.endings import Outcome, Stop
from mechc.design.model_settings import ModelSettings
from mechc.design.run_folder import RunFolder
from mechc.design.streaming import usage_so_far, whole_reply
from mechc.design.tokens import KINDS, LEAST_TOKENS, no_tokens
from mechc.messages import Json

_LONGEST_PAUSE_S = 120
_CONNECT_TIMEOUT_S = 5
# These are the errors within a stream whose HTTP statuses the SDK would retry.
_PASSING_ERRORS = ("api_error", "overloaded_error", "rate_limit_error", "timeout_error")


class Model:
    def __init__(self, settings: ModelSettings, folder: RunFolder) -> None:
        self._settings = settings
        self._folder = folder
        self._spent = no_tokens()
        self._attempts = 0
        self._deadline = 0.0
        self._client = anthropic.Anthropic(
            api_key=settings.key.value,
            base_url=settings.base_url,
            timeout=anthropic.Timeout(settings.timeout, connect=_CONNECT_TIMEOUT_S),
            middleware=[self._watch],
        )

    def close(self) -> None:
        self._client.close()

    def reply(self, most_tokens: int, **request: Any) -> Json | None:
        """Returns the model's reply, or None if what came back is not a valid message."""
        self._attempts = 0
        try:
            return self._retried(most_tokens, request)
        except anthropic.APIConnectionError as error:
            message = f"cannot reach the model's API: {error.__cause__ or error}"
            raise Stop(Outcome.PLANNING_FAILED, "MODEL_UNREACHABLE", message) from None
        except anthropic.APIStatusError as error:
            said = self._settings.key.hidden_in(str(error.api_message or error.message))[:500]
            how = (
                "broke off its reply"
                if error.status_code < 300
                else f"answered {error.status_code}"
            )
            message = f"the model's API {how}: {said}"
            details = {"http_status": error.status_code, "request_id": error.request_id}
            raise Stop(Outcome.PLANNING_FAILED, "MODEL_ERROR", message, details) from None

    def _retried(self, most_tokens: int, request: Json) -> Json | None:
        """Retries a stream that breaks. The SDK retries the rest, out of the same allowance."""
        while True:
            client = self._client.with_options(max_retries=self._settings.retries - self._attempts)
            opening = client.messages.stream(
                model=self._settings.name, max_tokens=self._affordable(most_tokens), **request
            )
            with ExitStack() as stack:
                with interrupts.waiting():
                    stream = stack.enter_context(opening)
                try:
                    with interrupts.waiting():
                        return whole_reply(stream, self._deadline, self._settings.key)
                except anthropic.APITimeoutError:
                    raise self._late() from None
                except (anthropic.APIConnectionError, anthropic.APIStatusError) as error:
                    self._folder.trace("http_error", http_status=None, retry_after_s=0)
                    terminal.say("The model's reply broke off.")
                    if self._attempts > self._settings.retries or not _may_pass(error):
                        raise
                finally:
                    self._count(usage_so_far(stream))
            with interrupts.waiting():
                time.sleep(2 ** min(self._attempts, 5) / 4)

    def _affordable(self, most_tokens: int) -> int:
        budget, spent = self._settings.token_budget, self._spent["total"]
        if budget - spent < LEAST_TOKENS:
            message = f"{spent} tokens of a budget of {budget} are spent; see --token-budget"
            raise Stop(Outcome.PLANNING_FAILED, "BUDGET_SPENT", message)
        return min(most_tokens, budget - spent)

    def _count(self, usage: Json) -> None:
        for ours, theirs in KINDS.items():
            count = int(usage.get(theirs) or 0)
            self._spent[ours] += count
            self._spent["total"] += count
        self._folder.update_status(tokens=self._spent)

    def _late(self) -> Stop:
        """A late reply is not retried, because its output may be billed but cannot be counted."""
        message = f"the model gave no whole reply in {self._settings.timeout:g} s"
        return Stop(Outcome.TIMED_OUT, "MODEL_TIMED_OUT", message)

    def _watch(
        self, request: anthropic.APIRequest, send: anthropic.CallNext
    ) -> anthropic.APIResponse[Any]:
        """Reports each of the SDK's failed attempts, which it would otherwise retry in silence."""
        self._attempts += 1
        self._deadline = time.monotonic() + self._settings.timeout
        try:
            response = send(request)
        except anthropic.APIConnectionError as error:
            never_connected = isinstance(error.__cause__, httpx2.ConnectTimeout)
            if isinstance(error, anthropic.APITimeoutError) and not never_connected:
                raise self._late() from None
            self._folder.trace("http_error", http_status=None, retry_after_s=0)
            terminal.say("The connection to the model's API failed.")
            raise
        if response.status_code >= 400:
            pause = _pause_s(response.headers)
            self._folder.trace("http_error", http_status=response.status_code, retry_after_s=pause)
            terminal.say(f"The model's API answered {response.status_code}.")
            if pause > _LONGEST_PAUSE_S:  # The SDK would obey even a pause of days.
                terminal.say(f"It asks for a pause of {pause:.0f} s, so it is not tried again.")
                response.headers["x-should-retry"] = "false"
        return response


def _may_pass(error: anthropic.APIError) -> bool:
    return not isinstance(error, anthropic.APIStatusError) or error.type in _PASSING_ERRORS


def _pause_s(headers: Mapping[str, str]) -> float:
    """Returns the pause that the headers ask for, in any of the forms that the SDK obeys."""
    asked = headers.get("retry-after", "")
    forms: list[Callable[[], float]] = [
        lambda: float(headers.get("retry-after-ms", "")) / 1000,
        lambda: float(asked),
        lambda: parsedate_to_datetime(asked).timestamp() - time.time(),
    ]
    for form in forms:
        with suppress(ValueError):
            return min(max(0, form()), 1e9)  # It is capped because JSON has no infinity.
    return 0

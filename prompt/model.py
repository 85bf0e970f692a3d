"""Asking the model: streaming, retries, and the count of tokens."""

import json
import os
from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path
from time import sleep
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from ..scene import InputError
from .errors import NO_KEY, ModelError, PassingError, explained
from .replies import Message, Replies, Reply
from .settings import default_model, environment_key

if TYPE_CHECKING:
    import anthropic

MAX_TOKENS = 32_000  # of one reply, thinking included
WAITS = (1.0, 3.0, 9.0)  # seconds before each further try, unless the server names a time
LONGEST_WAIT = 120.0
TIMEOUT = 300.0  # of silence

_NOT_THE_API = "the answer from ANTHROPIC_BASE_URL is no stream of the Messages API"


@dataclass(frozen=True)
class Tokens:
    requests: int = 0
    input: int = 0
    cache_written: int = 0
    cache_read: int = 0
    output: int = 0

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def __str__(self) -> str:
        if not self.requests:
            return "no tokens used"
        return (
            f"tokens used in {self.requests} request{'s' * (self.requests > 1)}: {self.input} input, "
            f"{self.output} output, {self.cache_read} read from the cache, {self.cache_written} written to it"
        )


def _quiet(line: str) -> None:
    pass


class Model:
    """Answers from the folder `replies` where it can, and needs a key and the SDK only where it cannot.

    `report` hears of each step and retry, and `progress` of each line that arrives.
    """

    def __init__(
        self,
        replies: Path,
        name: str | None = None,
        key: str | None = None,
        report: Callable[[str], None] = _quiet,
        progress: Callable[[str], None] = _quiet,
    ) -> None:
        self.name = (name or "").strip() or default_model()
        self.replies, self.report, self.progress = Replies(replies), report, progress
        self.tokens = Tokens()
        self._key = (key or "").strip() or environment_key()

    def ask(self, task: str, system: str, messages: list[Message]) -> Reply:
        """`task` is what to call this in reports, such as "Writing the program"."""
        # Without the system prompt, so that a new release of Scenewright does not pay for everything again.
        question = [self.name, messages]
        if saved := self.replies.find(question):
            self.report(f"{task}: using the saved reply")
            return saved
        self.connect()
        self.report(f"{task} with {self.name}")
        waits = list(WAITS)
        while True:
            try:
                return self._request(task, system, messages, question)
            except PassingError as error:
                if (error.wait or 0) > LONGEST_WAIT:
                    raise ModelError(f"{error}. Try again in {error.wait:.0f} s.") from None
                if not waits:
                    raise ModelError(f"{error}. Gave up after {len(WAITS) + 1} tries; try again later.") from None
                usual = waits.pop(0)
                wait = usual if error.wait is None else error.wait
                self.report(f"{task}: {error}. Trying again in {wait:g} s")
                sleep(wait)

    def connect(self) -> "anthropic.Anthropic":
        """Raises where a key or the SDK is missing. Sends nothing."""
        return self._client

    @cached_property
    def _client(self) -> "anthropic.Anthropic":
        if not self._key:
            raise InputError(NO_KEY)
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError("the API key holds characters that no key has. Copy it again.")
        server = _server()
        import anthropic

        # Retries are ours: the SDK's are silent, and do not cover a stream that has begun.
        timeout = anthropic.Timeout(TIMEOUT, connect=10.0)
        return anthropic.Anthropic(api_key=self._key, base_url=server, max_retries=0, timeout=timeout)

    def _request(self, task: str, system: str, messages: Any, question: Any) -> Reply:
        import anthropic

        message, lines = None, 0
        try:
            with (
                self.replies.arriving(question) as write,
                self._client.messages.stream(
                    model=self.name,
                    max_tokens=MAX_TOKENS,
                    system=[{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}],
                    messages=messages,
                ) as stream,
            ):
                for event in stream:
                    if event.type == "message_start":
                        message = stream.current_message_snapshot  # which the SDK goes on filling in
                    elif event.type == "thinking":
                        self.progress(f"{task}: thinking")
                    elif event.type == "text":
                        write(event.text)
                        lines += event.text.count("\n")
                        self.progress(f"{task}: line {lines + 1}")
                is_stream = "event-stream" in stream.response.headers.get("content-type", "")
        except anthropic.APIError as error:
            raise explained(error, self.name, self._key) from None
        except json.JSONDecodeError:
            raise PassingError("the reply was cut short, or garbled") from None
        except (AttributeError, IndexError) as error:  # the SDK trusts the order and the fields of the events
            raise InputError(f"{_NOT_THE_API} ({error})") from error
        finally:
            tokens = _tokens_of(message)
            self.tokens += tokens
        if message is None and not is_stream:
            raise InputError(_NOT_THE_API)
        reply = _reply_of(message)
        self.replies.keep(question, reply, tokens)
        return reply


def _server() -> str:
    address = os.environ.get("ANTHROPIC_BASE_URL", "").strip() or "https://api.anthropic.com"
    try:
        parts = urlsplit(address)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return address
    except ValueError:
        pass
    raise InputError("ANTHROPIC_BASE_URL must be an address such as http://localhost:8080")


def _reply_of(message: Any) -> Reply:
    reason = message and message.stop_reason
    if reason is None:  # the SDK ends such a stream quietly
        raise PassingError("the reply was cut short")
    if reason == "refusal":
        why = message.stop_details and message.stop_details.explanation
        raise ModelError("the model refused this request" + (f" ({why})" if why else "") + ". Word it differently.")
    if reason == "model_context_window_exceeded":
        raise ModelError("the conversation is longer than this model can hold. Choose a larger model.")
    if reason not in ("end_turn", "max_tokens"):
        raise ModelError(f"the model stopped for an unexpected reason: {reason}")
    return Reply("".join(block.text for block in message.content if block.type == "text"), reason == "end_turn")


def _tokens_of(message: Any) -> Tokens:
    if not (message and (usage := message.usage)):
        return Tokens()
    counts = (usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens, usage.output_tokens)
    return Tokens(1, *(count or 0 for count in counts))

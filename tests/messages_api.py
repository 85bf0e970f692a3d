"""A loopback server that speaks the Messages API. Each event and error body is validated by the SDK's own types."""

import functools
import json
import socket
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "sk-ant-api03-loopback-0123456789"
ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    429: "rate_limit_error",
    500: "api_error",
    504: "timeout_error",
    529: "overloaded_error",
}


@dataclass
class Say:
    """A streamed reply. `ending` is a stop reason, or how it breaks off: "quiet", "reset", "overloaded" or "stall"."""

    text: str
    ending: str = "end_turn"
    thinking: str = ""


@dataclass
class Fail:
    status: int
    message: str = "Something went wrong."
    headers: dict = field(default_factory=dict)


@dataclass
class Page:
    """What a server that is not the API answers."""

    text: str
    kind: str = "text/html"


@functools.cache
def _validator(name):
    import anthropic.types
    import pydantic

    return pydantic.TypeAdapter(getattr(anthropic.types, name))


def checked(name, data):
    """With `extra="forbid"`, a field that the SDK does not know is an error too."""
    _validator(name).validate_python(data, extra="forbid")
    return data


def error_body(status, message):
    error = {"type": ERROR_TYPES[status], "message": message}
    return checked("ErrorResponse", {"type": "error", "error": error, "request_id": "req_011"})


class Server(ThreadingHTTPServer):
    """Answers with `script` in turn. An entry may be text, or a function of the request."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests, self.cached = [], [], set()
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def prepare(self):
        """Load the SDK's types now, so that a timing does not count them."""
        checked("RawMessageStreamEvent", {"type": "message_stop"})

    def last_asked(self, request=-1):
        return self.requests[request]["messages"][-1]["content"]


def _refusal(request):
    """Why the API would refuse a request."""
    from anthropic.types.message_create_params import MessageCreateParamsStreaming

    if unknown := set(request) - set(MessageCreateParamsStreaming.__annotations__):
        return f"{unknown.pop()}: Extra inputs are not permitted"
    roles = [message["role"] for message in request["messages"]]
    if roles != ["user", "assistant"] * (len(roles) // 2) + ["user"]:
        return "The conversation must begin and end with a user message."
    if not all(message["content"] for message in request["messages"]):
        return "messages: text content blocks must be non-empty"
    return None


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *arguments):
        pass

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append(request)
        if self.path != "/v1/messages":
            answer = Fail(404, "Not found")
        elif (given := self.headers["authorization"]) != f"Bearer {KEY}":
            answer = Fail(401, f"invalid key in {given}")
        elif why := _refusal(request):
            answer = Fail(400, why)
        else:
            answer = self.server.script.pop(0) if self.server.script else Fail(400, "The script has ended.")
            answer = answer(request) if callable(answer) else answer
        if isinstance(answer, Fail):
            body = json.dumps(error_body(answer.status, answer.message))
            self._whole(answer.status, "application/json", body, answer.headers)
        elif isinstance(answer, Page):
            self._whole(200, answer.kind, answer.text, {})
        else:
            self._stream(request, Say(answer) if isinstance(answer, str) else answer)

    def _whole(self, status, kind, body, headers):
        self.send_response(status)
        for name, value in {"content-type": kind, "content-length": len(body.encode()), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def _stream(self, request, say):
        self.send_response(200)
        self.send_header("content-type", "text/event-stream; charset=utf-8")
        self.send_header("transfer-encoding", "chunked")
        self.end_headers()
        message = {"id": "msg_011", "type": "message", "role": "assistant", "model": request["model"], "content": []}
        self._event("message_start", message=message | {"stop_reason": None, "usage": self._usage(request)})
        self._send("ping", {"type": "ping"})
        if say.thinking:
            self._event(
                "content_block_start", index=0, content_block={"type": "thinking", "thinking": "", "signature": ""}
            )
            self._event("content_block_delta", index=0, delta={"type": "thinking_delta", "thinking": say.thinking})
            self._event("content_block_delta", index=0, delta={"type": "signature_delta", "signature": "c2ln"})
            self._event("content_block_stop", index=0)
        index = int(bool(say.thinking))
        self._event("content_block_start", index=index, content_block={"type": "text", "text": ""})
        for at in range(0, len(say.text), 61):
            self._event(
                "content_block_delta", index=index, delta={"type": "text_delta", "text": say.text[at : at + 61]}
            )
        if say.ending in ("reset", "stall"):
            self.server.closing.wait(60 if say.ending == "stall" else 0)
            self.connection.shutdown(socket.SHUT_RDWR)
            self.close_connection = True
            return
        if say.ending == "overloaded":
            self._send("error", error_body(529, "Overloaded"))
        elif say.ending != "quiet":
            self._event("content_block_stop", index=index)
            delta = {"stop_reason": say.ending, "stop_sequence": None}
            if say.ending == "refusal":
                delta["stop_details"] = {"type": "refusal", "category": None, "explanation": "Against the policy."}
            self._event("message_delta", delta=delta, usage={"output_tokens": len(say.text) // 4})
            self._event("message_stop")
        self.wfile.write(b"0\r\n\r\n")

    def _usage(self, request):
        marked = "".join(block["text"] for block in request["system"] if block.get("cache_control"))
        cache = "cache_read_input_tokens" if marked in self.server.cached else "cache_creation_input_tokens"
        self.server.cached.add(marked)
        return {"input_tokens": len(json.dumps(request["messages"])) // 4, "output_tokens": 1, cache: len(marked) // 4}

    def _event(self, kind, **fields):
        self._send(kind, checked("RawMessageStreamEvent", {"type": kind, **fields}))

    def _send(self, kind, data):
        chunk = f"event: {kind}\ndata: {json.dumps(data, ensure_ascii=False)}\n\n".encode()
        self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))


@pytest.fixture
def api(monkeypatch):
    """A server, with the environment pointing at it."""
    with Server() as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("SCENEWRIGHT_MODEL", raising=False)
        yield server

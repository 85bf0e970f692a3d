"""What can go wrong between here and the model, in words, and whether trying again can help."""

from typing import Any

from ..scene import InputError
from .settings import KEY_VARIABLE

NO_KEY = (
    f"this needs an Anthropic API key: set {KEY_VARIABLE}. A local server at ANTHROPIC_BASE_URL may take any text as "
    "its key. Without a key you can still sample rooms (`scenewright generate bedroom`), and build, check and repair "
    "PSDL programs (`scenewright build FILE.psdl`)."
)
NO_KEY_IN_BLENDER = (
    f"fill in your Anthropic API Key, or set {KEY_VARIABLE}. Generate Room and the Program panel work without one"
)

# An error in the middle of a stream comes with the status 200, so its type has to stand in.
_STATUS_OF_TYPE = {"rate_limit_error": 429, "overloaded_error": 529, "api_error": 500, "timeout_error": 504}
_CAUSES = {
    401: f"the API key was rejected. Check {KEY_VARIABLE}, or in Blender the API Key field",
    402: "the account has a billing problem",
    403: "the API key may not do this",
    404: "{server} does not know the model {model!r}. Choose another model, or check ANTHROPIC_BASE_URL",
    408: "the request timed out",
    413: "the request is too large",
    429: "the account's rate limit is reached",
    504: "the request timed out",
    529: "the API is overloaded",
}


class ModelError(InputError):
    """The model gave nothing usable, through no fault of the input. The command exits with 1."""


class PassingError(ModelError):
    """A failure that may not happen again. `wait` is in seconds, where the server names a time."""

    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


def explained(error: Any, model: str, key: str) -> InputError:
    """Ours for one of the SDK's `APIError`s. The key is blanked, since a server may quote it."""
    import anthropic

    server = error.request.url.netloc.decode()
    if isinstance(error, anthropic.APITimeoutError):
        return PassingError(f"the request to {server} timed out")
    if not isinstance(error, anthropic.APIStatusError):
        return PassingError(f"the connection to {server} failed ({_quoted(str(error.__cause__ or error), key)})")
    status = _STATUS_OF_TYPE.get(str(error.type), 400) if error.status_code == 200 else error.status_code
    general = "the server failed" if status >= 500 else "the API refused the request"
    cause = _CAUSES.get(status, general).format(server=server, model=model)
    cause += f" ({status}: {_quoted(str(error.api_message or error.message), key)})"
    if status < 500 and status not in (408, 409, 429):
        return InputError(cause)
    if error.response.headers.get("x-should-retry") == "false":
        return ModelError(cause)
    wait = error.response.headers.get("retry-after", "")
    return PassingError(cause, float(wait) if wait.replace(".", "", 1).isdecimal() else None)


def _quoted(text: str, key: str) -> str:
    # A local server's key may be one letter, which is no secret and is in every word.
    return " ".join((text.replace(key, "[key]") if len(key) > 3 else text).split())[:300]

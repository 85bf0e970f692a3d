import socket

import pytest
from messages_api import KEY, Fail, Page, Say

from scenewright.prompt import model as model_module
from scenewright.prompt.errors import ModelError
from scenewright.prompt.model import Model, Tokens
from scenewright.scene import InputError

NO_USAGE = """event: message_start
data: {"type": "message_start", "message": {"content": []}}

event: message_delta
data: {"type": "message_delta", "delta": {"stop_reason": "end_turn"}}

"""


def ask(model, text="Hello"):
    return model.ask("Asking", "Be brief. " * 40, [{"role": "user", "content": text}])


def on_disk(model):
    return "".join(path.read_text(encoding="utf-8") for path in model.replies.folder.iterdir())


def test_a_reply_is_streamed_counted_and_never_paid_for_twice(api, model, monkeypatch):
    api.script = [Say("ラーメン\n" * 20, thinking="Hm."), "Again"]
    heard = []
    model.progress = heard.append
    assert ask(model).text == "ラーメン\n" * 20
    assert heard == ["Asking: thinking", "Asking: line 13", "Asking: line 21"]
    ask(model, "Other")
    assert model.tokens == Tokens(requests=2, input=18, cache_written=100, cache_read=100, output=26)
    assert KEY not in on_disk(model)
    assert not list(model.replies.folder.glob("*.md"))

    monkeypatch.delenv("ANTHROPIC_API_KEY")
    again = Model(model.replies.folder)
    assert (ask(again).text, again.tokens, len(api.requests)) == ("ラーメン\n" * 20, Tokens(), 2)


def test_the_model_is_a_setting(api, tmp_path, monkeypatch):
    api.script = ["One", "Two"]
    monkeypatch.setenv("SCENEWRIGHT_MODEL", "claude-haiku-5-5")
    assert [ask(Model(tmp_path, name)).text for name in (None, "claude-opus-5-6")] == ["One", "Two"]
    assert [request["model"] for request in api.requests] == ["claude-haiku-5-5", "claude-opus-5-6"]


@pytest.mark.parametrize(
    ("failure", "wait", "said"),
    [
        (Fail(429, headers={"retry-after": "17"}), 17, "rate limit"),
        (Fail(529), 1, "overloaded"),
        (Fail(500), 1, "server failed"),
        (Fail(504), 1, "timed out"),
        (Say("Half of i", "quiet"), 1, "cut short"),
        (Say("Half of i", "reset"), 1, "connection"),
        (Say("Half of i", "overloaded"), 1, "overloaded"),
    ],
)
def test_a_passing_failure_is_tried_again_a_few_times(api, model, waits, failure, wait, said):
    api.script = [failure, "Whole", *[failure] * 9]
    assert (ask(model).text, waits) == ("Whole", [wait])
    with pytest.raises(ModelError, match=f"{said}.*4 tries"):
        ask(model, "Other")
    assert len(api.requests) == 6
    assert isinstance(failure, Fail) or "Half of i" in on_disk(model)


def test_silence_times_out(api, model, monkeypatch):
    monkeypatch.setattr(model_module, "TIMEOUT", 0.2)
    monkeypatch.setattr(model_module, "WAITS", ())
    api.script = [Say("Half", "stall")]
    with pytest.raises(ModelError, match="timed out"):
        ask(model)


@pytest.mark.parametrize(
    ("failure", "kind", "said"),
    [
        (Fail(400, "Your credit balance is too low."), InputError, "credit balance"),
        (Fail(404, "model: claude-sonnet-5-6"), InputError, "does not know the model"),
        (Fail(429, headers={"retry-after": "3600"}), ModelError, "Try again in 3600 s"),
        (Fail(529, headers={"x-should-retry": "false"}), ModelError, "overloaded"),
        (Say("No", "refusal"), ModelError, "refused.*Against the policy"),
        (Say("", "model_context_window_exceeded"), ModelError, "longer than this model can hold"),
        (Page("<h1>It works</h1>"), InputError, "ANTHROPIC_BASE_URL"),
        (Page(NO_USAGE, "text/event-stream"), InputError, "ANTHROPIC_BASE_URL"),
    ],
)
def test_a_lasting_failure_is_named_at_once_and_not_kept(api, model, failure, kind, said):
    api.script = [failure, "Better"]
    with pytest.raises(InputError, match=said) as raised:
        ask(model)
    assert (raised.type, len(api.requests)) == (kind, 1)
    assert ask(model).text == "Better"


def test_keys(api, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="key was rejected") as raised:
        ask(Model(tmp_path, key="sk-ant-wrong"))
    assert "sk-ant-wrong" not in str(raised.value)
    with pytest.raises(InputError, match="characters"):
        ask(Model(tmp_path, key="sk-ant-\u2026"))
    monkeypatch.setenv("ANTHROPIC_API_KEY", " ")
    with pytest.raises(InputError, match=r"ANTHROPIC_API_KEY.*scenewright generate"):
        ask(Model(tmp_path))
    api.script = ["Hi"]
    assert ask(Model(tmp_path, key=f" {KEY}\r\n")).text == "Hi"
    assert len(api.requests) == 2


def test_a_server_that_is_not_there(tmp_path, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        monkeypatch.setenv("ANTHROPIC_BASE_URL", f"http://{address}")
        with pytest.raises(ModelError, match=f"connection to {address} failed"):
            ask(Model(tmp_path))
        monkeypatch.setenv("ANTHROPIC_BASE_URL", address)
        with pytest.raises(InputError, match="must be an address"):
            ask(Model(tmp_path))

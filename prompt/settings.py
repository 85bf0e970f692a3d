"""What the command and the panel both need to know before anything heavy is imported."""

import os

DEFAULT_MODEL = "claude-sonnet-5-6"
KEY_VARIABLE = "ANTHROPIC_API_KEY"
MAX_PROMPT = 20_000  # characters


def default_model() -> str:
    return os.environ.get("SCENEWRIGHT_MODEL", "").strip() or DEFAULT_MODEL


def environment_key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()

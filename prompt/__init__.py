"""From a prompt to a scene: the conversation with a language model."""

"""From a prompt to a scene: the conversation with a language model.

Nothing is imported here, so that the command and the panel can read `settings` in no time.
"""

"""One module for each command, named after it.

Its docstring is the command's help, `add_arguments(command)` declares the options, and `run(args)` returns the exit
status. Each imports numpy and the rest only when run, so that `--help` is instant.
"""

"""The `scenewright` command inside Blender, with nothing installed.

blender -b -P generate.py -- generate bedroom --out out
"""

import importlib
import importlib.util
import sys
import traceback
from pathlib import Path


def _run() -> int:
    # The package is the folder that holds this file, whatever that folder is called.
    spec = importlib.util.spec_from_file_location("scenewright", Path(__file__).resolve().with_name("__init__.py"))
    assert spec is not None
    assert spec.loader is not None
    sys.modules["scenewright"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["scenewright"])
    if "--" in sys.argv:
        arguments = sys.argv[sys.argv.index("--") + 1 :]
    else:
        arguments = [] if "bpy" in sys.modules else sys.argv[1:]
    return int(importlib.import_module("scenewright.cli").main(arguments))


if __name__ == "__main__":
    try:
        sys.exit(_run())
    except Exception:
        # Blender would print the error and still exit 0.
        traceback.print_exc()
        sys.exit(1)

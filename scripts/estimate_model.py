"""Make the shipped model from the priors and the `train` rooms of some files.

uv run scripts/estimate_model.py ithor.jsonl sweethome3d.jsonl
"""

import sys

from scenewright.cli import main
from scenewright.grammar.model_file import PRIORS, SHIPPED

if __name__ == "__main__":
    sys.exit(main(["learn", *sys.argv[1:], "--prior", str(PRIORS), "--out", str(SHIPPED)]))

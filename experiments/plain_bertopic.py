"""One default BERTopic fit, as its users would run it.

python -m experiments.plain_bertopic TEXTS.json
"""

import json
import sys
from pathlib import Path

from bertopic import BERTopic

if __name__ == "__main__":
    BERTopic().fit(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))

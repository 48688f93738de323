"""What Rasa's own parsing makes of each message."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from rasa_mvdb.cli.parser import Parser

if __name__ == "__main__":
    parses = Parser(Path(sys.argv[1])).parse(json.load(sys.stdin))
    print(json.dumps([asdict(parse.outcome(gold="")) for parse in parses]))

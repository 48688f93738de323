"""`Detector` as a program, so that one run can compare the two Pythons. It speaks JSON."""

import json
import resource
import sys
import time
from dataclasses import asdict
from typing import Any

from rasa_mvdb import Detector


def fit(folder: str, examples: dict[str, list[str]], **settings: Any) -> float:
    start = time.perf_counter()
    Detector.fit(examples, "zh", **settings).save(folder)
    return time.perf_counter() - start


def predict(model: str, texts: list[str]) -> dict[str, Any]:
    detector, predictions, milliseconds = Detector.load(model), [], []
    for text in texts:
        start = time.perf_counter()
        prediction = detector.predict(text)
        milliseconds.append(1000 * (time.perf_counter() - start))
        predictions.append(asdict(prediction))
    return {
        "predictions": predictions,
        "milliseconds": milliseconds,
        "peak_megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000,
    }


if __name__ == "__main__":
    job: Any = {"fit": fit, "predict": predict}[sys.argv[1]]
    print(json.dumps(job(**json.load(sys.stdin))))

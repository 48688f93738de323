"""Fits SetFit or AutoIntent in their own environment, from and to JSON."""

import json
import sys
import tempfile
from contextlib import chdir, redirect_stdout

import numpy as np

_ENCODERS = {
    "zh": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "en": "sentence-transformers/all-mpnet-base-v2",
}


def setfit(encoder: str, texts: list[str], labels: list[int], asked: list[str]) -> np.ndarray:
    """With the 20 pairs an example of SetFit's paper."""
    from datasets import Dataset
    from setfit import SetFitModel, Trainer, TrainingArguments

    model = SetFitModel.from_pretrained(encoder)
    arguments = TrainingArguments(num_iterations=20, report_to="none", save_strategy="no")
    Trainer(model, arguments, Dataset.from_dict({"text": texts, "label": labels})).train()
    return model.predict_proba(asked, as_numpy=True)


def autointent(encoder: str, texts: list[str], labels: list[int], asked: list[str]) -> np.ndarray:
    from autointent import Dataset, Pipeline
    from autointent.configs import DataConfig, SentenceTransformerEmbeddingConfig

    rows = [{"utterance": text, "label": label} for text, label in zip(texts, labels, strict=True)]
    pipeline = Pipeline.from_preset("classic-light")
    pipeline.set_config(SentenceTransformerEmbeddingConfig(model_name=encoder))
    pipeline.set_config(DataConfig(scheme="cv", n_folds=3))
    pipeline.fit(Dataset.from_dict({"train": rows}), refit_after=True)
    return np.array([row.score for row in pipeline.predict_with_metadata(asked).utterances])


if __name__ == "__main__":
    library, language, *task = json.load(sys.stdin)
    with tempfile.TemporaryDirectory() as folder, chdir(folder), redirect_stdout(sys.stderr):
        scores = {"setfit": setfit, "autointent": autointent}[library](_ENCODERS[language], *task)
    print(json.dumps(scores.tolist()))

"""Our pipeline and the two stock ones that it is compared with, for Chinese."""

from pathlib import Path
from typing import Any

from rasa_mvdb.model.settings import EncoderSettings

Pipeline = list[dict[str, Any]]

DIET_EPOCHS = 20


def our_pipeline(data: Path, **classifier: object) -> Pipeline:
    """The README's pipeline on DiseaseKG. Looking up training texts is off, as unfair."""
    graph = str(data / "diseasekg" / "triples.tsv")
    return [
        {"name": "JiebaTokenizer"},
        {"name": "rasa_mvdb.KGEntityFeaturizer", "knowledge_graph": graph},
        {"name": "rasa_mvdb.IntentLabelAttentionFeaturizer"},
        {"name": "rasa_mvdb.MSAKBertClassifier", **classifier},
        {"name": "rasa_mvdb.AdaptiveBoundaryFallback", "exact_match": False},
    ]


def diet_pipeline(language_model: bool, epochs: int = DIET_EPOCHS) -> Pipeline:
    """Rasa's default pipeline, or else its BERT pipeline on the encoder that ours uses."""
    bert = EncoderSettings.read({}).encoder_name("zh")
    counts: Pipeline = [
        {"name": "RegexFeaturizer"},
        {"name": "LexicalSyntacticFeaturizer"},
        {"name": "CountVectorsFeaturizer"},
        {"name": "CountVectorsFeaturizer", "analyzer": "char_wb", "min_ngram": 1, "max_ngram": 4},
    ]
    dense = [{"name": "LanguageModelFeaturizer", "model_name": "bert", "model_weights": bert}]
    return [
        {"name": "JiebaTokenizer"},
        *(dense if language_model else counts),
        {
            "name": "DIETClassifier",
            "epochs": epochs,
            "constrain_similarities": True,
            "random_seed": 42,
        },
        {"name": "FallbackClassifier", "threshold": 0.3, "ambiguity_threshold": 0.1},
    ]


def behind_diet_pipeline() -> Pipeline:
    """Rasa's default pipeline with our fallback, on dense features that DIET is not given."""
    *plain_diet, _ = diet_pipeline(language_model=False)
    return [
        *plain_diet,
        {"name": "rasa_mvdb.IntentLabelAttentionFeaturizer", "standalone": True},
        {"name": "rasa_mvdb.AdaptiveBoundaryFallback", "exact_match": False},
    ]

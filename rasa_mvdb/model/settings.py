"""What a bot can set about its encoder and network."""

from typing import Literal

from pydantic import Field

from rasa_mvdb.settings import Settings

_ENCODERS = {"zh": "google-bert/bert-base-chinese", "en": "sentence-transformers/all-mpnet-base-v2"}
_MULTILINGUAL_ENCODER = "google-bert/bert-base-multilingual-cased"


class EncoderSettings(Settings):
    model_name: str | None = Field(
        None, description="The encoder: a hub name or a folder. If unset, it follows `language`."
    )
    max_tokens: int = Field(
        256,
        ge=8,
        le=512,
        description="The window. A longer message is unknown, and a longer example is cut.",
    )
    threads: int | None = Field(
        None,
        ge=1,
        description="Threads that serve one message. If unset, the usable cores divided by "
        "`SANIC_WORKERS`, up to 4.",
    )

    def encoder_name(self, language: str) -> str:
        return self.model_name or _ENCODERS.get(language, _MULTILINGUAL_ENCODER)


class NetworkSettings(EncoderSettings):
    compact: bool = Field(
        False,
        description="Whether training distils the network into a small one, which then serves.",
    )
    trainable_layers: int | Literal["all"] | None = Field(
        None,
        description="How many of the encoder's top layers train on the bot: a number from 0, or "
        "`all`. If unset, the bot is fitted with no training, which is faster and as good.",
    )
    epochs: int = Field(5, ge=1, description="Passes over the examples.")
    batch_size: int | None = Field(
        None, ge=1, description="Examples in a step. If unset, 4 to 32, by the number of examples."
    )
    learning_rate: float = Field(
        1e-4,
        gt=0,
        description="Peak rate of the encoder's layers. New layers get ten times this.",
    )
    max_fact_tokens: int = Field(
        0,
        ge=0,
        le=128,
        description="Most tokens of facts injected into one message, as in K-BERT. They cost time, "
        "and have shown no gain.",
    )
    multi_scale_attention: bool = Field(
        True, description="Whether the multi-scale attention layer follows the encoder."
    )
    background_questions: bool = Field(
        True,
        description="Whether the catalogue's messages show the boundaries how questions vary, "
        "which kinds the bot does not teach, and what act a message is.",
    )
    outlier_share: float = Field(
        0.0,
        ge=0,
        le=0.5,
        description="The share of each intent's examples that k-means drops as outliers. Intents "
        "with under 20 examples, and urgent and restricted ones, keep all theirs.",
    )
    training_processes: int = Field(
        1,
        ge=1,
        le=64,
        description="Processes that share each batch, with DistributedDataParallel. With CUDA, "
        "each takes a GPU.",
    )
    random_seed: int = Field(42, ge=0, lt=2**32, description="Seed of splits and training.")

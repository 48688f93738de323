"""What a bot can set about its knowledge graph."""

from pydantic import Field

from rasa_mvdb.settings import Settings


class KnowledgeSettings(Settings):
    knowledge_graph: str = Field(
        ...,
        min_length=1,
        description="Path of a table of head, relation, tail, or of a folder with a table for "
        "each relation.",
    )
    entity_file: str | None = Field(
        None,
        description="Path of a table of name, type, aliases. If unset, the table named `entities` "
        "beside the triples is used when there is one.",
    )
    encoding: str = Field("utf-8", description="Text encoding of all these files.")
    min_name_length: int = Field(
        2, ge=1, description="Names and aliases with fewer characters are never linked."
    )
    facts_per_entity: int = Field(
        2, ge=0, le=16, description="Most facts offered to the classifier for one entity."
    )
    dimensions: int = Field(32, ge=1, le=1024, description="Complex dimensions of a RotatE vector.")
    graph_epochs: int = Field(15, ge=1, description="Passes of RotatE training over the triples.")
    random_seed: int = Field(42, ge=0, lt=2**32, description="Seed of RotatE training.")

"""Tiny encoders with random weights, in the folders that real ones come in."""

import string

from tests.support import clinic

_CHARACTERS = (
    clinic.TRIPLES + "".join(map("".join, clinic.EXAMPLES.values())) + "好吗怎办明股市会涨是不"
)


def make_encoder(folder, family="bert", seed=0, characters=_CHARACTERS):
    import torch
    from transformers import AutoConfig, AutoModel, BertTokenizerFast

    letters = string.ascii_lowercase + string.digits
    vocabulary = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "[MASK]"]
    vocabulary += sorted(set(characters + letters + string.punctuation) - set(string.whitespace))
    vocabulary += [f"##{letter}" for letter in letters]
    (folder / "vocab.txt").write_text("\n".join(vocabulary))
    BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)

    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4}
    sizes["hidden_dim" if family == "distilbert" else "intermediate_size"] = 64
    config = AutoConfig.for_model(
        family,
        vocab_size=len(vocabulary),
        max_position_embeddings=66,
        pad_token_id=1,
        initializer_range=0.1,
        **sizes,
    )
    torch.manual_seed(seed)
    AutoModel.from_config(config).save_pretrained(folder)
    return str(folder)

"""The compact network: convolutions over the encoder's word vectors, taught by the full network.

From a few thousand sentences, convolutions learn a question's cues sooner than attention does.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from rasa_mvdb.model.mask_transformer import as_mask

WIDTH = 192
_BLOCKS = 2
_POOLS = 2


class _Block(nn.Module):
    """Each token sees its two neighbours and the sentence's mean."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        # A product and not a Conv1d, because only products are quantised.
        self.near = nn.Linear(3 * WIDTH, WIDTH)
        self.whole = nn.Linear(WIDTH, WIDTH)
        self.merge = nn.Linear(WIDTH, WIDTH)

    def forward(self, hidden: Tensor, present: Tensor) -> Tensor:
        own = self.norm(hidden) * present
        edge = own[:, :1] * 0
        before, after = torch.cat([edge, own[:, :-1]], 1), torch.cat([own[:, 1:], edge], 1)
        mean = own.sum(1, keepdim=True) / present.sum(1, keepdim=True)
        mixed = self.near(torch.cat([before, own, after], 2)) + self.whole(mean)
        return hidden + self.merge(functional.gelu(mixed))


class StudentHead(nn.Module):
    OUTPUTS = ("tuned", "frozen", "z", "attention")

    def __init__(self, size: int) -> None:
        """`size` is that of the tuned vector, and of the frozen one."""
        super().__init__()
        self.blocks = nn.ModuleList(_Block() for _ in range(_BLOCKS))
        self.norm = nn.LayerNorm(WIDTH)
        self.queries = nn.Linear(WIDTH, _POOLS)
        self.read_out = nn.Linear((2 + _POOLS) * WIDTH, 2 * size)

    def tokens(self, hidden: Tensor, words: Tensor) -> Tensor:
        for block in self.blocks:
            hidden = block(hidden, words.unsqueeze(2).float())
        return self.norm(hidden)

    def pooled(self, tokens: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        mask = as_mask(words).unsqueeze(2)
        attention = (self.queries(tokens) + mask).softmax(dim=1)
        pools = [
            (tokens * mask.softmax(dim=1)).sum(dim=1),
            (tokens + mask).amax(dim=1) / 2,
            (attention.transpose(1, 2) @ tokens).flatten(1),
        ]
        return self.read_out(torch.cat(pools, dim=1)), attention.mean(dim=2)

    def forward(self, hidden: Tensor, words: Tensor) -> tuple[Tensor, ...]:
        views, attention = self.pooled(self.tokens(hidden, words), words)
        tuned, frozen = views.chunk(2, dim=1)
        return tuned, frozen, functional.normalize(tuned), attention


class StudentTrunk(nn.Module):
    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.table = nn.Embedding.from_pretrained(table)

    def forward(self, ids: Tensor) -> Tensor:
        return self.table(ids)


class Student(nn.Module):
    """The student as it trains. A message's `hidden` is what each of its tokens should give."""

    INPUTS = ("ids", "hidden", "words")
    word_vectors: Tensor

    def __init__(self, word_vectors: Tensor, head: StudentHead, token_size: int) -> None:
        super().__init__()
        # Only their narrowing is learned, so words that no example has keep their meaning.
        self.register_buffer("word_vectors", word_vectors, persistent=False)
        self.narrow = nn.Linear(word_vectors.shape[1], WIDTH)
        self.head = head
        self.token_read_out = nn.Linear(WIDTH, token_size)

    def pretrained_parameters(self) -> set[nn.Parameter]:
        return set()

    def loss(self, batch: dict[str, Tensor], targets: Tensor) -> Tensor:
        words = batch["words"]
        tokens = self.head.tokens(self.narrow(self.word_vectors[batch["ids"]]), words)
        by_sentence = functional.mse_loss(self.head.pooled(tokens, words)[0], targets)
        by_token = functional.mse_loss(self.token_read_out(tokens[words]), batch["hidden"][words])
        return 2 * by_sentence + by_token

    @torch.no_grad()
    def trunk(self) -> StudentTrunk:
        return StudentTrunk(self.narrow(self.word_vectors))

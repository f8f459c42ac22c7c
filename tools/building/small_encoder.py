"""The small encoder: a transformer shaped to be quick on a CPU."""

import torch
from torch import Tensor, nn

from qa_front.classification.encoder import MAX_PIECES
from qa_front.classification.word_pieces import word_pieces
from qa_front.parse.asking import MARKS
from tools import corpus
from tools.building.finetune import SIZES

WEIGHTS = corpus.BUILD / "small_encoder.pt"
WIDTH = 128
HEADS, HEAD_WIDTH = 4, 32
NEURONS = 384
LAYERS = 4
LABELS, OTHERS = SIZES[0], sum(SIZES[1:])


def normalised(states: Tensor) -> Tensor:
    return nn.functional.layer_norm(states, states.shape[-1:])


def by_mark(outputs: Tensor) -> Tensor:
    """From the outputs of the exit, all logits under each closing mark. The labels' are the same under all."""
    labels, others = outputs[:, None, :LABELS], outputs[:, LABELS:].unflatten(1, (len(MARKS), OTHERS))
    return torch.cat([labels.expand(-1, len(MARKS), -1), others], 2)


class Table(nn.Module):
    """The pieces' vectors. They are worked out from the large encoder's, so that rare words are known too."""

    def __init__(self) -> None:
        super().__init__()
        known = torch.from_numpy(word_pieces().vectors(range(len(word_pieces()))))
        self.known = normalised(known - known.mean(0))
        self.project = nn.Sequential(nn.Linear(known.shape[1], 512), nn.GELU(), nn.Linear(512, WIDTH))
        self.own = nn.Parameter(torch.zeros(len(known), WIDTH))

    def forward(self, pieces: Tensor) -> Tensor:
        return normalised(self.project(self.known[pieces]) + self.own[pieces])


class Layer(nn.Module):
    """Its heads share their keys and values, so that attention is two products, with nothing to transpose."""

    sizes = (HEADS * HEAD_WIDTH, HEAD_WIDTH, HEAD_WIDTH)

    def __init__(self) -> None:
        super().__init__()
        self.read = nn.Linear(WIDTH, sum(self.sizes))
        self.merge = nn.Linear(HEADS * HEAD_WIDTH, WIDTH)
        self.widen = nn.Linear(WIDTH, NEURONS, bias=False)  # so that an int8 product can give the neurons at once
        self.narrow = nn.Linear(NEURONS, WIDTH)

    def forward(self, states: Tensor) -> Tensor:
        queries, keys, values = self.read(normalised(states)).split(self.sizes, -1)
        shares = (queries.reshape(len(states), -1, HEAD_WIDTH) @ keys.mT * HEAD_WIDTH**-0.5).softmax(-1)
        states = states + self.merge((shares @ values).view(len(states), -1, HEADS * HEAD_WIDTH))
        return states + self.narrow(self.widen(normalised(states)).relu())


class Body(nn.Module):
    """From the vectors of texts that have one length, their logits under each closing mark."""

    def __init__(self) -> None:
        super().__init__()
        self.positions = nn.Parameter(torch.randn(MAX_PIECES, WIDTH) / 4)
        self.layers = nn.Sequential(*(Layer() for _ in range(LAYERS)))
        self.hidden = nn.Linear(WIDTH, 2 * WIDTH)
        self.exit = nn.Linear(2 * WIDTH, LABELS + len(MARKS) * OTHERS)

    def forward(self, vectors: Tensor) -> Tensor:
        states = self.layers(vectors + self.positions[: vectors.shape[1]])
        return by_mark(self.exit(self.hidden(normalised(states).mean(1)).relu()))

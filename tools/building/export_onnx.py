"""Saves a fine-tuned BERT as int8 ONNX, with its tokenizer."""

import random
import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import normalize

from tools import corpus
from tools.building import finetune


class Unpadded(nn.Module):
    """The same network for input without padding: no mask, and one product for queries, keys and values."""

    def __init__(self, model: finetune.Transformer) -> None:
        super().__init__()
        self.model = model
        self.heads, self.width = model.body.config.num_attention_heads, model.body.config.hidden_size
        self.whiten = nn.Linear(2 * self.width, 2 * self.width, bias=False)
        self.projections = nn.ModuleList()
        for layer in model.body.encoder.layer:
            parts = layer.attention.self.query, layer.attention.self.key, layer.attention.self.value
            joined = nn.Linear(self.width, 3 * self.width)
            joined.weight.data = torch.cat([part.weight for part in parts])
            joined.bias.data = torch.cat([part.bias for part in parts])
            self.projections.append(joined)
        embeddings = model.body.embeddings
        self.positions = (
            embeddings.position_embeddings.weight[: finetune.MAX_PIECES] + embeddings.token_type_embeddings.weight[0]
        ).detach()

    def forward(self, pieces: Tensor) -> tuple[Tensor, Tensor]:
        logits, pooled = self.pooled(pieces)
        return logits, normalize(self.whiten(normalize(pooled - self.centre, dim=2).flatten(1)))

    @torch.no_grad()
    def learn_ordinary(self, rows: list[corpus.Row]) -> None:
        """Makes `meaning` ignore what ordinary questions have in common."""
        pieces = self.model.pieces(rows)
        groups = finetune.batches(pieces, 1024, random.Random(corpus.SEED))
        pooled = torch.cat([self.pooled(torch.tensor([pieces[row] for row in group]))[1] for group in groups])
        self.centre = pooled.mean(0)
        variances, directions = torch.linalg.eigh(normalize(pooled - self.centre, dim=2).flatten(1).T.cov())
        self.whiten.weight.data = (directions * (variances + variances.mean() / 5) ** -0.5).T.contiguous()

    def pooled(self, pieces: Tensor) -> tuple[Tensor, Tensor]:
        """The logits, and the mean states of the third layer (which still knows the topic) and the last."""
        embeddings, (batch, length) = self.model.body.embeddings, pieces.shape
        states = embeddings.LayerNorm(embeddings.word_embeddings(pieces) + self.positions[:length])
        size, layers = self.width // self.heads, []
        for layer, project in zip(self.model.body.encoder.layer, self.projections, strict=True):
            split = project(states).view(batch, length, 3 * self.heads, size).transpose(1, 2)
            queries, keys, values = split.split(self.heads, 1)
            attended = (queries @ keys.transpose(2, 3) * size**-0.5).softmax(-1) @ values
            states = layer.attention.output(attended.transpose(1, 2).reshape(batch, length, self.width), states)
            states = layer.output(layer.intermediate(states), states)
            layers.append(states)
        third, last = layers[2].mean(1), states.mean(1)
        return self.model.head(last), torch.stack([third, last], 1)


def export(model: finetune.Transformer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    network = Unpadded(model).eval()
    network.learn_ordinary(random.Random(corpus.SEED).sample(corpus.written(), 4000))
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch, "exact.onnx")
        torch.onnx.export(
            network,
            (torch.ones(2, 9, dtype=torch.long),),
            exact,
            input_names=["pieces"],
            output_names=["logits", "meaning"],
            dynamic_axes={"pieces": {0: "batch", 1: "length"}, "logits": {0: "batch"}, "meaning": {0: "batch"}},
            opset_version=17,
            dynamo=False,
        )
        # Seven-bit weights cannot overflow on processors without VNNI, so every machine gets the same answers.
        quantize_dynamic(exact, folder / "encoder.onnx", per_channel=True, reduce_range=True)
    tokenizer = Tokenizer.from_str(model.tokenizer.backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.enable_truncation(finetune.MAX_PIECES)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)

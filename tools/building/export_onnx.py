"""Saves a fine-tuned BERT as int8 ONNX, for batches of texts of one length."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import BertModel

from tools.building import finetune

Step = Callable[[Tensor], Tensor]


class Unpadded(nn.Module):
    """The same network for input without padding: no mask, and one product for queries, keys and values."""

    def __init__(self, body: BertModel, max_pieces: int, embed: Step, head: Step) -> None:
        """`embed` turns the input into piece vectors, and `head` takes the mean of the last layer's states."""
        super().__init__()
        self.body, self.embed, self.head = body, embed, head
        self.heads, self.width = body.config.num_attention_heads, body.config.hidden_size
        self.projections = nn.ModuleList()
        for layer in body.encoder.layer:
            parts = layer.attention.self.query, layer.attention.self.key, layer.attention.self.value
            factors = (self.width // self.heads) ** -0.5, 1, 1  # the scale of attention goes into the queries
            joined = nn.Linear(self.width, 3 * self.width)
            joined.weight.data = torch.cat([part.weight * factor for part, factor in zip(parts, factors, strict=True)])
            joined.bias.data = torch.cat([part.bias * factor for part, factor in zip(parts, factors, strict=True)])
            self.projections.append(joined)
        embeddings = body.embeddings
        positions = embeddings.position_embeddings.weight[:max_pieces]
        self.positions = (positions + embeddings.token_type_embeddings.weight[0]).detach()

    def forward(self, pieces: Tensor) -> Tensor:
        vectors = self.embed(pieces)
        batch, length = vectors.shape[:2]
        states = self.body.embeddings.LayerNorm(vectors + self.positions[:length])
        for layer, project in zip(self.body.encoder.layer, self.projections, strict=True):
            split = project(states).view(batch, length, 3 * self.heads, self.width // self.heads).transpose(1, 2)
            queries, keys, values = split.split(self.heads, 1)
            attended = (queries @ keys.transpose(2, 3)).softmax(-1) @ values
            states = layer.attention.output(attended.transpose(1, 2).reshape(batch, length, self.width), states)
            states = layer.output(layer.intermediate(states), states)
        return self.head(states.mean(1))


def save_int8(network: Unpadded, example: Tensor, path: Path, axes: Sequence[str] = ("batch", "length")) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch, "exact.onnx")
        torch.onnx.export(
            network.eval(),
            (example,),
            exact,
            input_names=["pieces"],
            output_names=["logits"],
            dynamic_axes={"pieces": dict(enumerate(axes))},
            opset_version=17,
            dynamo=False,
        )
        # Seven-bit weights cannot overflow on processors without VNNI, so every machine gets the same answers.
        quantize_dynamic(exact, path, per_channel=True, reduce_range=True)


def export_peer(model: finetune.Transformer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    network = Unpadded(model.body, finetune.MAX_PIECES, model.body.embeddings.word_embeddings, model.head)
    save_int8(network, torch.ones(2, 9, dtype=torch.long), folder / "encoder.onnx")
    tokenizer = Tokenizer.from_str(model.tokenizer.backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.enable_truncation(finetune.MAX_PIECES)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)

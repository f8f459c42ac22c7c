"""Saves the untouched all-MiniLM-L6-v2 as int8: its word pieces, and the rest of the network as ONNX."""

import tempfile
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import normalize
from transformers import AutoModel, AutoTokenizer, BertModel

from qa_front.classification import sentence_encoder, word_pieces

NAME = "sentence-transformers/all-MiniLM-L6-v2"


class OneText(nn.Module):
    """A BERT for the piece vectors of one text: no mask, and one product for queries, keys and values."""

    def __init__(self, body: BertModel, max_pieces: int) -> None:
        super().__init__()
        self.body = body
        self.heads, self.width = body.config.num_attention_heads, body.config.hidden_size
        self.projections = nn.ModuleList()
        for layer in body.encoder.layer:
            parts = layer.attention.self.query, layer.attention.self.key, layer.attention.self.value
            joined = nn.Linear(self.width, 3 * self.width)
            joined.weight.data = torch.cat([part.weight for part in parts])
            joined.bias.data = torch.cat([part.bias for part in parts])
            self.projections.append(joined)
        embeddings = body.embeddings
        positions = embeddings.position_embeddings.weight[:max_pieces] + embeddings.token_type_embeddings.weight[0]
        self.positions = positions.detach()

    def forward(self, pieces: Tensor) -> Tensor:
        """The mean of the last layer's states."""
        # With a batch axis, the products are exported as MatMul, which is what gets quantised.
        states = self.body.embeddings.LayerNorm(pieces + self.positions[: pieces.shape[0]])[None]
        size = self.width // self.heads
        for layer, project in zip(self.body.encoder.layer, self.projections, strict=True):
            split = project(states).view(-1, 3 * self.heads, size).transpose(0, 1)
            queries, keys, values = split.split(self.heads)
            attended = (queries @ keys.transpose(1, 2) * size**-0.5).softmax(-1) @ values
            states = layer.attention.output(attended.transpose(0, 1).reshape(1, -1, self.width), states)
            states = layer.output(layer.intermediate(states), states)
        return states.mean(1)


class UnitVector(OneText):
    def forward(self, pieces: Tensor) -> Tensor:
        return normalize(super().forward(pieces))[0]


def save_int8(network: OneText, path: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch, "exact.onnx")
        torch.onnx.export(
            network.eval(),
            (torch.ones(9, network.width),),
            exact,
            input_names=["pieces"],
            output_names=["output"],
            dynamic_axes={"pieces": {0: "length"}},
            opset_version=17,
            dynamo=False,
        )
        # Seven-bit weights cannot overflow on processors without VNNI, so every machine gets the same answers.
        quantize_dynamic(exact, path, per_channel=True, reduce_range=True)


def save_word_pieces(body: BertModel, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    table = body.embeddings.word_embeddings.weight.detach().numpy()
    scales = np.abs(table).max(axis=1) / 127
    np.save(folder / "vectors.npy", np.round(table / scales[:, None]).astype(np.int8))
    np.save(folder / "scales.npy", scales)
    tokenizer = Tokenizer.from_str(AutoTokenizer.from_pretrained(NAME).backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)


if __name__ == "__main__":
    minilm = AutoModel.from_pretrained(NAME, add_pooling_layer=False)
    save_word_pieces(minilm, word_pieces.FOLDER)
    save_int8(UnitVector(minilm, sentence_encoder.MAX_PIECES), sentence_encoder.NETWORK)

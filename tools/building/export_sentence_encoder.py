"""Saves the untouched all-MiniLM-L6-v2 as int8: its word pieces, and the rest of the network as ONNX."""

from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn.functional import normalize
from transformers import AutoModel, AutoTokenizer, BertModel

from qa_front.classification import sentence_encoder, word_pieces
from tools.building.export_onnx import Unpadded, save_int8
from tools.building.onnx_graph import quantised

NAME = "sentence-transformers/all-MiniLM-L6-v2"


def save_word_pieces(body: BertModel, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    vectors, scales = quantised(body.embeddings.word_embeddings.weight.detach(), largest=127)
    np.save(folder / "vectors.npy", vectors)
    np.save(folder / "scales.npy", scales)
    tokenizer = Tokenizer.from_str(AutoTokenizer.from_pretrained(NAME).backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)


if __name__ == "__main__":
    minilm = AutoModel.from_pretrained(NAME, add_pooling_layer=False)
    save_word_pieces(minilm, word_pieces.FOLDER)
    one_text = Unpadded(
        minilm, sentence_encoder.MAX_PIECES, lambda pieces: pieces[None], lambda mean: normalize(mean)[0]
    )
    save_int8(one_text, torch.ones(9, sentence_encoder.WIDTH), sentence_encoder.NETWORK, axes=["length"])

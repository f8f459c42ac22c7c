"""Fine-tunes the peer, all-MiniLM-L6-v2: on UIUC as a user would, and on all of our labelled texts."""

import torch

from tools import corpus
from tools.building import finetune
from tools.building.export_onnx import export_peer

PEER = "sentence-transformers/all-MiniLM-L6-v2"


def main() -> None:
    for name, rows, epochs in (("peer_uiuc", corpus.uiuc(), 5), ("peer_same_data", corpus.split().training, 2)):
        torch.manual_seed(corpus.SEED)
        model = finetune.Transformer(PEER)
        finetune.finetune(model, rows, finetune.one_hot(rows), name=name, epochs=epochs, rate=2e-4)
        export_peer(model, corpus.BUILD / name)


if __name__ == "__main__":
    main()

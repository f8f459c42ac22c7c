"""Distils the teacher into the shipped encoder: all-MiniLM-L6-v2, less one layer and half of its feed-forward units."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from tokenizers.processors import TemplateProcessing
from torch import Tensor, nn

from tools import corpus
from tools.building import finetune
from tools.building.export_onnx import export
from tools.building.train_peer import PEER

LAYERS = (0, 1, 2, 3, 5)
FEED_FORWARD = 704  # of 1,536; these layers are two thirds of the work
TEACHER_SHARE = 0.6  # of the target, where a question also has a label
TEMPERATURE = 1.3  # the teacher is too sure of the questions that it was trained on
EPOCHS = 8


def narrow(model: finetune.Transformer, rows: Sequence[corpus.Row]) -> None:
    """Keeps the units that vary most in what they pass on. The mean of the others moves into the next bias."""
    layers = model.body.encoder.layer
    seen: dict[nn.Module, list[Tensor]] = {layer.intermediate: [] for layer in layers}
    hooks = [
        part.register_forward_hook(lambda part, _, out: seen[part].append(out.flatten(0, 1).float())) for part in seen
    ]
    finetune.predict(model, rows)
    for layer, hook in zip(layers, hooks, strict=True):
        hook.remove()
        up, down, units = layer.intermediate.dense, layer.output.dense, torch.cat(seen[layer.intermediate])
        order = (units.std(0) * down.weight.data.norm(dim=0)).argsort(descending=True)
        kept, dropped = order[:FEED_FORWARD], order[FEED_FORWARD:]
        down.bias.data += down.weight.data[:, dropped] @ units.mean(0)[dropped]
        up.weight, up.bias = nn.Parameter(up.weight.data[kept]), nn.Parameter(up.bias.data[kept])
        down.weight = nn.Parameter(down.weight.data[:, kept].contiguous())


def main() -> None:
    torch.manual_seed(corpus.SEED)
    rows, extra = corpus.for_distilling(), corpus.extra()
    taught = finetune.per_task(
        torch.softmax, torch.from_numpy(np.load(corpus.BUILD / "teacher_scores.npy")) / TEMPERATURE
    )
    given = finetune.one_hot(rows)
    has_label = finetune.per_task(lambda part, axis: part.sum(axis, keepdim=True).expand_as(part), given)
    targets = torch.cat([taught + has_label * (1 - TEACHER_SHARE) * (given - taught), finetune.one_hot(extra)])
    model = finetune.Transformer(PEER, LAYERS)
    # [SEP] tells it nothing, and costs as much as a word.
    model.tokenizer.backend_tokenizer.post_processor = TemplateProcessing("[CLS] $A", special_tokens=[("[CLS]", 101)])
    narrow(model, random.Random(corpus.SEED).sample(rows, 2000))
    finetune.fit(model, rows + extra, targets, name="encoder", epochs=EPOCHS, rate=2.5e-4)
    export(model, corpus.SHIPPED / "encoder")


if __name__ == "__main__":
    main()

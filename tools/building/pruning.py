"""Takes attention heads and neurons out of a BERT, least needed first.

The method is Optimal Brain Surgeon with a Kronecker-factored Fisher matrix: a unit is cheap to lose if the others can
stand in for it, or if the answers hardly depend on what it writes. The units that stay are refitted to take over.
"""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

from tools.building import finetune

CHUNK = 32  # the width of a head, and as many neurons
_HEAD_COST = 2.7  # in chunks of neurons, by onnxruntime's profiler
_DAMPING = 0.01


class Block:
    """A layer's attention or its feed-forward part: units that `readers` compute, and that `writer` adds up."""

    def __init__(self, readers: Sequence[nn.Linear], writer: nn.Linear, *, unit: int, price: float) -> None:
        """`unit` is how many columns can only go together, and `price` the time that a chunk takes."""
        self._readers, self._writer, self._unit, self.price = readers, writer, unit, price
        self._inputs: list[Tensor] = []
        self._gradients: list[Tensor] = []

    @property
    def chunks(self) -> int:
        return self._writer.in_features // CHUNK

    def watch(self) -> torch.utils.hooks.RemovableHandle:
        def record(_: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
            self._inputs.append(inputs[0].detach().flatten(0, 1))
            output.register_hook(lambda gradient: self._gradients.append(gradient.flatten(0, 1)))

        return self._writer.register_forward_hook(record)

    def sum_up(self) -> None:
        inputs, gradients = torch.cat(self._inputs).float(), torch.cat(self._gradients).float()
        self._inputs, self._gradients = [], []
        self._means, self._fisher = inputs.mean(0), gradients.T @ gradients
        covariance = inputs.T.cov().double()
        self._precision = (covariance + _DAMPING * covariance.diag().mean() * torch.eye(len(covariance))).inverse()
        self._find_cheapest()

    def _find_cheapest(self) -> None:
        units = torch.arange(self._writer.in_features).view(-1, self._unit)
        weights = self._writer.weight.T[units]
        unexplained = self._precision[units[:, :, None], units[:, None]].inverse()
        harms = (weights @ self._fisher @ weights.mT * unexplained).sum((1, 2))
        least = harms.argsort()[: CHUNK // self._unit]
        self._cheapest = units[least].flatten()
        self.harm = harms[least].sum().item() if self.chunks > 1 else torch.inf

    def cut(self) -> None:
        """Takes out the cheapest chunk."""
        gone, writer = self._cheapest, self._writer
        kept = ~torch.isin(torch.arange(writer.in_features), gone)
        stand_ins = self._precision[gone][:, gone].inverse() @ self._precision[gone]
        change = writer.weight[:, gone] @ stand_ins.float()
        self._precision = (self._precision - self._precision[:, gone] @ stand_ins)[kept][:, kept]
        writer.bias += change @ self._means
        writer.weight, self._means = nn.Parameter((writer.weight - change)[:, kept]), self._means[kept]
        writer.in_features -= CHUNK
        for reader in self._readers:
            reader.weight, reader.bias = nn.Parameter(reader.weight[kept]), nn.Parameter(reader.bias[kept])
            reader.out_features -= CHUNK
        self._find_cheapest()


def blocks_of(model: finetune.Transformer, layer_costs: Sequence[float]) -> list[Block]:
    blocks = []
    for layer, price in zip(model.body.encoder.layer, layer_costs, strict=True):
        heads, merged = layer.attention.self, layer.attention.output.dense
        blocks.append(Block([heads.query, heads.key, heads.value], merged, unit=CHUNK, price=price * _HEAD_COST))
        blocks.append(Block([layer.intermediate.dense], layer.output.dense, unit=1, price=price))
    return blocks


def cost(blocks: Sequence[Block]) -> float:
    return sum(block.price * block.chunks for block in blocks)


def prune(model: finetune.Transformer, blocks: Sequence[Block], samples: Iterable[Tensor], budget: float) -> None:
    """`samples` are batches of typical texts."""
    hooks = [block.watch() for block in blocks]
    for pieces in samples:
        with torch.autocast("cpu", dtype=torch.bfloat16):
            logits = model(pieces)
        # The gradient of answers drawn from the model itself gives the Fisher matrix.
        drawn = finetune.per_task(lambda part, _: nn.functional.gumbel_softmax(part, hard=True), logits.detach())
        model.cross_entropy(logits, drawn).backward()
    for hook in hooks:
        hook.remove()
    with torch.no_grad():
        for block in blocks:
            block.sum_up()
        while cost(blocks) > budget:
            min(blocks, key=lambda block: block.harm / block.price).cut()

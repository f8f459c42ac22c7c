"""Learning curves."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from qa_front.errors import InputError, needs_extra
from qa_front.training.compare import Outcome

with needs_extra("plot"):
    from matplotlib.figure import Figure


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"the plot's name must end in .png, .svg or .pdf, and {path} does not")


def plot(curves: Mapping[str, Sequence[Outcome]], path: Path) -> None:
    figure = Figure(figsize=(9, 4), layout="constrained")
    for axes, level in zip(figure.subplots(1, 2), ("coarse", "fine"), strict=True):
        for name, outcomes in curves.items():
            axes.plot([o.size for o in outcomes], [100 * getattr(o, level) for o in outcomes], marker="o", label=name)
        axes.set(xlabel="training questions", ylabel=f"{level} accuracy (%)")
        axes.grid(alpha=0.3)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)
    figure.savefig(path, dpi=110)

"""What made a report's labels, so that its reader can tell two reports apart."""

from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from qa_front.analyzer import Analyzer


@dataclass(frozen=True)
class Provenance:
    file: str
    model: str | None  # None for the shipped model
    encoder: bool
    rules: list[str]  # the files over the built-in rules
    release: str
    fingerprint: str

    @classmethod
    def of(cls, file: str, analyzer: Analyzer, model: Path | None, *, encoder: bool) -> "Provenance":
        rules = [layer.source.name for layer in analyzer.rules.layers if not layer.source.built_in]
        return cls(
            file, None if model is None else str(model), encoder, rules, version("qa-front"), analyzer.fingerprint
        )

    @property
    def facts(self) -> list[tuple[str, str]]:
        model = (self.model or "the shipped model") + ", with --no-encoder" * (not self.encoder)
        return [("Model", model), ("Rules", ", ".join(["built-in", *self.rules]))]

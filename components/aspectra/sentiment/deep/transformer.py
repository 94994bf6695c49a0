"""A pretrained transformer from Hugging Face or a folder, pooled to one vector a review."""

import logging
import math
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import torch
import transformers
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils.hub import cached_file

from aspectra.errors import InputError
from aspectra.sentiment.deep.training import DEVICE, Model, apply
from aspectra.sentiment.deep.windows import WindowBatch, Windows
from aspectra.sentiment.softmax import Matrix, Softmax

# The share of the layers that is kept. The last ones serve the pretraining task, and say less
# about sentiment than those below them.
DEPTH = 0.75


class Transformer(Model[WindowBatch]):
    rate = 1e-4

    def __init__(self, source: str, revision: str | None, targeted: bool, classes: int) -> None:
        super().__init__()
        self.source = str(Path(source).resolve()) if Path(source).is_dir() else source
        self.tokenizer, self.body, self.revision = _load(self.source, revision)
        self.checksum = _checksum(self._layers()[-1])
        self.targeted, self.classes = targeted, classes
        self.head = nn.Linear(self.body.config.hidden_size * (1 + targeted), classes)
        self.requires_grad_(False).to(DEVICE).eval()

    def check(self, checksum: str) -> None:
        if checksum != self.checksum:
            raise InputError(
                f"The encoder {self.source} is not the one that this model was trained with. "
                "Put that one back, or name the new one differently in sentiment.encoder.model "
                "and run again."
            )

    def thaw(self, layers: int) -> None:
        self._layers()[-layers:].requires_grad_(True)
        self.head.requires_grad_(True)

    def read(self, reviews: pl.DataFrame) -> Windows:
        return Windows(reviews, self.tokenizer, self.targeted)

    def features(self, inputs: Windows) -> Matrix:
        return apply(self._pool, inputs, np.arange(len(inputs.lengths)), self.head.in_features)

    def forward(self, batch: WindowBatch) -> Tensor:
        return self.head.forward(self._pool(batch))

    def head_as_softmax(self) -> Softmax:
        weights = torch.vstack([self.head.weight.T, self.head.bias])
        return Softmax(weights.double().numpy(force=True))

    def _pool(self, batch: WindowBatch) -> Tensor:
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=_has_bfloat16()):
            states: Tensor = self.body(batch.subwords, attention_mask=batch.mask)[0]
        return (batch.pooling @ states[batch.mask].float()).flatten(1)

    def _layers(self) -> nn.ModuleList:
        return next(part for part in self.body.modules() if isinstance(part, nn.ModuleList))


def _load(source: str, revision: str | None) -> tuple[Any, Any, str | None]:
    """The tokenizer, the model without its last layers, and their commit if they have one."""
    transformers.logging.set_verbosity(logging.ERROR)  # or it lists the dropped layers' weights
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        if not Path(source).is_dir():
            revision = Path(str(cached_file(source, "config.json", revision=revision))).parent.name
        config = AutoConfig.from_pretrained(source, revision=revision, trust_remote_code=False)
        config.num_hidden_layers = math.ceil(config.num_hidden_layers * DEPTH)
        body = AutoModel.from_pretrained(
            source, revision=revision, config=config, use_safetensors=True, dtype=torch.float32
        )
        return AutoTokenizer.from_pretrained(source, revision=revision), body, revision
    except (OSError, ValueError) as error:
        raise InputError(
            f"The encoder {source} could not be loaded: {str(error).splitlines()[0]} "
            "Set sentiment.encoder.model to a model on Hugging Face, which must be reachable the "
            "first time, or to a folder that holds one with safetensors weights."
        ) from error


def _checksum(layer: nn.Module) -> str:
    weights = (value.numpy(force=True).tobytes() for value in layer.parameters())
    return sha256(b"".join(weights)).hexdigest()


def _has_bfloat16() -> bool:
    """Whether this machine computes in bfloat16, which is then several times faster."""
    if DEVICE.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())

"""all-MiniLM-L6-v2 with low-rank adapters, a table of cues and one linear head."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

HIDDEN, HEADS = 384, 12
DROPOUT = 0.1
PROJECTIONS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "attended": "attention.output.dense",
    "up": "intermediate.dense",
    "down": "output.dense",
}


class Adapted(nn.Module):
    """A frozen projection with a trained low-rank change and a trained bias."""

    weight: Tensor

    def __init__(self, base: dict[str, Tensor], name: str, rank: int) -> None:
        super().__init__()
        weight = base[f"{name}.weight"]
        self.register_buffer("weight", weight.bfloat16(), persistent=False)
        self.a = nn.Parameter(torch.randn(rank, weight.shape[1]) / weight.shape[1] ** 0.5)
        self.b = nn.Parameter(torch.zeros(weight.shape[0], rank))
        self.bias = nn.Parameter(base[f"{name}.bias"].clone())

    def forward(self, states: Tensor) -> Tensor:
        change = functional.linear(functional.linear(states, self.a.bfloat16()), self.b.bfloat16())
        return functional.linear(states, self.weight, self.bias.bfloat16()) + change


def norm_of(base: dict[str, Tensor], name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(HIDDEN, eps=1e-12)
    norm.load_state_dict({"weight": base[f"{name}.weight"], "bias": base[f"{name}.bias"]})
    return norm


def dropped(states: Tensor, is_training: bool) -> Tensor:
    """Dropout with one mask for each message and one for each position, which costs far fewer random numbers."""
    if not is_training:
        return states
    batch, length, size = states.shape
    keep = 1 - DROPOUT / 2
    by_message = (torch.rand(batch, 1, size) < keep).to(states.dtype)
    by_position = (torch.rand(1, length, size) < keep).to(states.dtype) / keep**2
    return states * (by_message * by_position)


class Layer(nn.Module):
    def __init__(self, base: dict[str, Tensor], index: int, rank: int) -> None:
        super().__init__()
        prefix = f"encoder.layer.{index}"
        self.query, self.key, self.value, self.attended, self.up, self.down = (
            Adapted(base, f"{prefix}.{name}", rank) for name in PROJECTIONS.values()
        )
        self.attendedNorm = norm_of(base, f"{prefix}.attention.output.LayerNorm")
        self.outputNorm = norm_of(base, f"{prefix}.output.LayerNorm")

    def forward(self, states: Tensor, padding: Tensor) -> Tensor:
        low = states.bfloat16()
        query, key, value = (
            project(low).unflatten(2, (HEADS, -1)).transpose(1, 2) for project in (self.query, self.key, self.value)
        )
        # Written out, since the fused attention has a slow backward pass on a CPU.
        weights = ((query * (HIDDEN // HEADS) ** -0.5) @ key.transpose(2, 3) + padding).softmax(-1)
        attended = self.attended((weights @ value).transpose(1, 2).flatten(2))
        states = self.attendedNorm(states + dropped(attended, self.training))
        output = self.down(functional.gelu(self.up(states.bfloat16())))
        return self.outputNorm(states + dropped(output, self.training))


class Network(nn.Module):
    """Its state dictionary is a file of adapters in model/."""

    words: Tensor
    places: Tensor

    def __init__(self, pretrained: Path, cues: int, width: int, rank: int, layers: int) -> None:
        super().__init__()
        base = load_file(pretrained / "model.safetensors")
        places = base["embeddings.position_embeddings.weight"] + base["embeddings.token_type_embeddings.weight"][0]
        self.register_buffer("words", base["embeddings.word_embeddings.weight"], persistent=False)
        self.register_buffer("places", places, persistent=False)
        self.features = nn.Parameter(0.01 * torch.randn(cues, HIDDEN))
        self.embeddingNorm = norm_of(base, "embeddings.LayerNorm")
        self.layer = nn.ModuleList(Layer(base, index, rank) for index in range(layers))
        self.head = nn.Linear(HIDDEN, width)

    def forward(self, ids: Tensor, cues: Tensor) -> Tensor:
        """`cues` has a 1 for each cue of each position. The id 0 is padding."""
        states = self.embeddingNorm(self.words[ids] + self.places[: ids.shape[1]] + cues @ self.features)
        states = dropped(states, self.training)
        padding = ((ids == 0) * -1e4).bfloat16()[:, None, None, :]
        for layer in self.layer:
            states = layer(states, padding)
        return functional.linear(states.bfloat16(), self.head.weight.bfloat16(), self.head.bias.bfloat16()).float()

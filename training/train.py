"""Trains the reader's adapters and head on what dataset.ts wrote.

python training/train.py FOLDER EPOCHS OUT [THREADS]
"""

import json
import random
import sys
import time
from pathlib import Path
from typing import Any

import numpy
import torch
from muon import Muon
from network import Network
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional

Example = dict[str, Any]
Batch = dict[str, Tensor]

PIECES_A_BATCH = 1400
import os
RATES = {"adapters": float(os.environ["LR"]), "others": float(os.environ["LO"]), "norms": 5e-4}
WARM_UP = 0.04
WORD_DROPOUT = 0.04
SMOOTHING = 0.002
MASK_ID = 103
TABLES = ("role", "every", "option", "flags", "sentences", "links")


def load(file: Path) -> list[Example]:
    examples = []
    for line in file.open():
        example = json.loads(line)
        cues = [(position, cue) for position, row in enumerate(example["cues"]) for cue in row]
        arrays = {name: numpy.array(example[name], dtype=numpy.float32) for name in TABLES}
        examples.append({"ids": example["ids"], "cues": numpy.array(cues, dtype=numpy.float32), **arrays})
    return examples


def batches_of(examples: list[Example]) -> list[list[Example]]:
    """Messages of like length go together, so that little is padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda one: len(one["ids"]) * random.uniform(0.88, 1.12)):
        if (len(batches[-1]) + 1) * len(example["ids"]) > PIECES_A_BATCH:
            batches.append([])
        batches[-1].append(example)
    random.shuffle(batches)
    return batches


def collated(examples: list[Example], cue_count: int) -> Batch:
    """Each table gains a first column that says which message its row is of."""
    length = -(-max(len(example["ids"]) for example in examples) // 4) * 4
    batch = {"ids": torch.tensor([one["ids"] + [0] * (length - len(one["ids"])) for one in examples])}
    for name in ("cues", *TABLES):
        rows = [numpy.insert(one[name], 0, index, axis=1) for index, one in enumerate(examples) if len(one[name])]
        batch[name] = torch.from_numpy(numpy.concatenate(rows)) if rows else torch.zeros(0, 8)
    cues = torch.zeros(len(examples), length, cue_count)
    cues[tuple(batch["cues"].long().T[:3])] = 1
    is_hidden = (torch.rand(batch["ids"].shape) < WORD_DROPOUT) & (batch["ids"] > 2000)
    return {**batch, "ids": batch["ids"].masked_fill(is_hidden, MASK_ID), "cues": cues}


def link_loss(outputs: Tensor, links: Tensor, layout: dict[str, Any]) -> Tensor:
    message, relation, source, target, placing, is_right, group = links.long().T[:7]

    def part(name: str) -> Tensor:
        at, size = layout["outputs"][name]["at"], layout["outputs"][name]["size"]
        return outputs[..., at : at + size].unflatten(2, (layout["relations"], -1))

    queries, keys = part("queries")[message, source, relation], part("keys")[message, target, relation]
    scores = (queries * keys).sum(1) / queries.shape[1] ** 0.5 + part("biases")[message, source, relation, placing]
    is_free = group < 0
    # A name is only shown, so a wrong one costs less than a wrong sum.
    weights = torch.where(relation[is_free] == 2, 0.25, 1.0)
    free = functional.binary_cross_entropy_with_logits(scores[is_free], is_right[is_free].float(), weights, reduction="sum")
    groups, members = (message * 10_000 + group)[~is_free].unique(return_inverse=True)
    chances = scores[~is_free].clamp(-30, 30).exp()
    whole = torch.zeros(len(groups)).index_add(0, members, chances)
    right = torch.zeros(len(groups)).index_add(0, members, chances * is_right[~is_free])
    return free + (whole.log() - right.log()).sum()


def sentence_loss(outputs: Tensor, sentences: Tensor, at: int, size: int) -> Tensor:
    """A sentence's score for a tag is the mean of its pieces' scores."""
    message, start, end = sentences.long().T[:3]
    sums = functional.pad(outputs[..., at : at + size].cumsum(1), (0, 0, 1, 0))
    scores = (sums[message, end] - sums[message, start]) / (end - start)[:, None]
    tags = sentences[:, 3:]
    return functional.binary_cross_entropy_with_logits(scores, tags.clamp(min=0), (tags >= 0).float(), reduction="sum")


def losses_of(outputs: Tensor, batch: Batch, layout: dict[str, Any]) -> dict[str, Tensor]:
    columns = layout["outputs"]
    losses = {}
    for name in ("role", "every", "option"):
        message, position, answer = batch[name].long().T[:3]
        scores = outputs[..., columns[name]["at"] : columns[name]["at"] + columns[name]["size"]][message, position]
        each = functional.cross_entropy(scores, answer, reduction="none", label_smoothing=SMOOTHING)
        losses[name] = (each * batch[name][:, 3]).sum()
    message, position, column, answer = batch["flags"].long().T[:4]
    losses["flags"] = functional.binary_cross_entropy_with_logits(outputs[message, position, column], answer.float(), reduction="sum")
    losses["tags"] = 0.6 * sentence_loss(outputs, batch["sentences"], **columns["tags"])
    losses["links"] = link_loss(outputs, batch["links"], layout)
    return losses


def optimiser_of(network: Network) -> torch.optim.Optimizer:
    def kind(name: str) -> str:
        return "adapters" if name.endswith((".a", ".b")) else "others" if name.startswith(("head", "features")) else "norms"

    groups = [
        {"params": [one for name, one in network.named_parameters() if kind(name) == group], "lr": rate}
        for group, rate in RATES.items()
        if group != "adapters" or os.environ["M"] == "0"
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)


def main(folder: Path, epochs: int, out: Path) -> None:
    random.seed(0)
    torch.manual_seed(0)
    layout = json.loads((folder / "layout.json").read_text())
    passes = [load(file) for file in sorted(folder.glob("pass-*.jsonl"))]
    plan = [batches_of(passes[epoch % len(passes)]) for epoch in range(epochs)]
    steps = sum(len(batches) for batches in plan)
    network = Network(Path(layout["pretrained"]), layout["cues"])
    with torch.no_grad():
        # Most words have no role and most sentences no tag, which the head need not spend its first steps learning.
        network.head.bias[layout["outputs"]["role"]["at"]] = 5
        network.head.bias.narrow(0, layout["outputs"]["tags"]["at"], layout["outputs"]["tags"]["size"]).fill_(-4)
    optimiser = optimiser_of(network)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / (WARM_UP * steps), 1 - step / steps))
    muon = Muon([one for name, one in network.named_parameters() if name.endswith((".a", ".b"))])
    started = time.time()
    for epoch, batches in enumerate(plan):
        totals: dict[str, float] = {}
        for number, examples in enumerate(batches):
            if number == len(batches) * 3 // 4: totals = {}
            batch = collated(examples, layout["cues"])
            losses = losses_of(network(batch["ids"], batch["cues"]), batch, layout)
            (torch.stack(list(losses.values())).sum() / 32).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
            if os.environ["M"] == "1": muon.step(RATES["adapters"] * schedule.get_last_lr()[0] / RATES["others"])
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            totals = {name: totals.get(name, 0) + 4 * loss.item() / len(batches) for name, loss in losses.items()}
        print(f"epoch {epoch + 1}, {time.time() - started:.0f} s:", {name: round(loss, 2) for name, loss in totals.items()}, flush=True)
        save_file({name: tensor.half() for name, tensor in network.state_dict().items()}, out)


if __name__ == "__main__":
    torch.set_num_threads(int(sys.argv[4]) if len(sys.argv) > 4 else torch.get_num_threads())
    main(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))

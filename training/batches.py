"""Reads what dataset.ts wrote, and packs it into batches."""

import json
import random
from pathlib import Path
from typing import Any

import numpy
import torch
from torch import Tensor

Example = dict[str, Any]
Batch = dict[str, Tensor]

WORD_DROPOUT = 0.05
MASK_ID = 103
TABLES = ("role", "every", "option", "flags", "sentences", "links")
# A message is always trained on if its loss for each piece was this much last time, and else in proportion.
HARD_LOSS = 0.03
MIN_CHANCE = 0.12


def sampled(file: Path, losses: dict[str, float]) -> list[Example]:
    """Most messages are soon easy, so only some of those are taken, each weighed to stand for a part of the rest."""
    examples = []
    for line in file.open():
        key, text = line.split(" ", 1)
        chance = min(1.0, max(MIN_CHANCE, losses.get(key, HARD_LOSS) / HARD_LOSS))
        if random.random() >= chance:
            continue
        example = json.loads(text)
        cues = [(position, cue) for position, row in enumerate(example["cues"]) for cue in row]
        arrays = {name: numpy.array(example.get(name, []), dtype=numpy.float32) for name in TABLES}
        arrays["cues"] = numpy.array(cues, dtype=numpy.float32)
        examples.append({"key": key, "weight": chance**-0.5, "ids": example["ids"], **arrays})
    return examples


def batches_of(examples: list[Example], pieces: int) -> list[list[Example]]:
    """Messages of like length go together, so that little is padding."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda one: len(one["ids"]) * random.uniform(0.88, 1.12)):
        if (len(batches[-1]) + 1) * len(example["ids"]) > pieces:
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

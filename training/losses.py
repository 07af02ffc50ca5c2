"""The loss of each message in a batch."""

from typing import Any

import torch
from batches import Batch
from torch import Tensor
from torch.nn import functional

SMOOTHING = 0.0002
TAG_WEIGHT = 0.6
# A name is only shown, so a wrong one costs less than a wrong sum.
NAME_RELATION, NAME_WEIGHT = 2, 0.15
GROUPS_A_MESSAGE = 10_000

Losses = list[tuple[Tensor, Tensor]]
"""Pairs of which message each loss is of, and the losses."""


def link_losses(outputs: Tensor, links: Tensor, layout: dict[str, Any]) -> Losses:
    message, relation, source, target, placing, is_right, group = links.long().T[:7]

    def part(name: str) -> Tensor:
        at, size = layout["outputs"][name]["at"], layout["outputs"][name]["size"]
        return outputs[..., at : at + size].unflatten(2, (layout["relations"], -1))

    queries, keys = part("queries")[message, source, relation], part("keys")[message, target, relation]
    scores = (queries * keys).sum(1) / queries.shape[1] ** 0.5 + part("biases")[message, source, relation, placing]
    is_free = group < 0
    weights = torch.where(relation[is_free] == NAME_RELATION, NAME_WEIGHT, 1.0)
    free = functional.binary_cross_entropy_with_logits(scores[is_free], is_right[is_free].float(), weights, reduction="none")
    groups, members = (message * GROUPS_A_MESSAGE + group)[~is_free].unique(return_inverse=True)
    chances = scores[~is_free].clamp(-30, 30).exp()
    whole = torch.zeros(len(groups)).index_add(0, members, chances)
    right = torch.zeros(len(groups)).index_add(0, members, chances * is_right[~is_free])
    return [(message[is_free], free), (groups // GROUPS_A_MESSAGE, whole.log() - right.log())]


def tag_losses(outputs: Tensor, sentences: Tensor, pooling: str, at: int, size: int) -> Losses:
    """A sentence's score for a tag is the mean of its pieces' scores, or their soft maximum."""
    message, start, end = sentences.long().T[:3]
    pieces, places = outputs[..., at : at + size][message], torch.arange(outputs.shape[1])
    is_outside = ((places < start[:, None]) | (places >= end[:, None]))[..., None]
    if pooling == "mean":
        scores = pieces.masked_fill(is_outside, 0).sum(1) / (end - start)[:, None]
    else:
        scores = pieces.masked_fill(is_outside, -1e4).logsumexp(1) - (end - start)[:, None].log()
    tags = sentences[:, 3:]
    each = functional.binary_cross_entropy_with_logits(scores, tags.clamp(min=0), (tags >= 0).float(), reduction="none")
    return [(message, TAG_WEIGHT * each.sum(1))]


def losses_of(outputs: Tensor, batch: Batch, layout: dict[str, Any]) -> Tensor:
    columns = layout["outputs"]
    parts = tag_losses(outputs, batch["sentences"], layout["pooling"], **columns["tags"])
    if "queries" in columns:
        parts += link_losses(outputs, batch["links"], layout)
    for name in sorted(columns.keys() & {"role", "every", "option"}):
        message, position, answer = batch[name].long().T[:3]
        scores = outputs[..., columns[name]["at"] : columns[name]["at"] + columns[name]["size"]][message, position]
        each = functional.cross_entropy(scores, answer, reduction="none", label_smoothing=SMOOTHING)
        parts.append((message, each * batch[name][:, 3]))
    message, position, column, answer = batch["flags"].long().T[:4]
    flags = functional.binary_cross_entropy_with_logits(outputs[message, position, column], answer.float(), reduction="none")
    messages, losses = zip(*parts, (message, flags), strict=True)
    return torch.zeros(len(outputs)).index_add(0, torch.cat(messages), torch.cat(losses))

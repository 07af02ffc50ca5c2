"""Trains one model's adapters and head on what its dataset.ts wrote."""

import argparse
import json
import multiprocessing
import random
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from batches import Example, batches_of, collated, sampled
from losses import losses_of
from muon import Muon
from network import Network
from safetensors.torch import load_file, save_file
from torch import Tensor

RATES = {"adapters": 1.8e-4, "head": 1.2e-3, "norms": 2e-4}
WARM_UP_STEPS = 20
FORKING = multiprocessing.get_context("fork")


def optimisers_of(network: Network) -> tuple[Muon, torch.optim.Optimizer]:
    def kind(name: str) -> str:
        return "adapters" if name.endswith((".a", ".b")) else "head" if name.startswith(("head", "features")) else "norms"

    groups = {group: [one for name, one in network.named_parameters() if kind(name) == group] for group in RATES}
    others = [{"params": groups[group], "name": group} for group in ("head", "norms")]
    return Muon(list(groups["adapters"])), torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True)


def new_network(layout: dict[str, Any]) -> Network:
    network = Network(Path(layout["pretrained"]), layout["cues"], layout["width"], layout["rank"], layout["layers"])
    role, tags = layout["outputs"]["role"], layout["outputs"]["tags"]
    with torch.no_grad():
        # Most words have no role and most sentences no tag, which the head need not spend its first steps learning.
        network.head.bias[role["at"]] = 5
        network.head.bias.narrow(0, tags["at"], tags["size"]).fill_(-4)
    return network


def work(
    network: Network, plan: list[list[Example]], layout: dict[str, Any], taken: Any, pace_at: Callable[[float], float], found: Tensor
) -> None:
    """Takes the plan's next batch until none is left. Workers share the weights, and take no locks on them."""
    muon, adam = optimisers_of(network)
    torch.manual_seed(len(plan) + taken.value)
    while True:
        with taken.get_lock():
            step = taken.value
            taken.value += 1
        if step >= len(plan):
            return
        batch = collated(plan[step], layout["cues"])
        losses = losses_of(network(batch["ids"], batch["cues"]), batch, layout)
        found[step, : len(losses)] = losses.detach()
        (losses @ torch.tensor([one["weight"] for one in plan[step]]) / 32).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
        pace = pace_at(step / len(plan)) * min(1, (step + 1) / WARM_UP_STEPS)
        for group in adam.param_groups:
            group["lr"] = pace * RATES[group["name"]]
        muon.step(pace * RATES["adapters"])
        adam.step()
        adam.zero_grad()


def run_epoch(
    network: Network, examples: list[Example], layout: dict[str, Any], paces: tuple[float, float], workers: int
) -> dict[str, float]:
    """The pace falls evenly from the first of `paces` to the second. Gives each message's loss for each piece."""
    plan = batches_of(examples, layout["batch"])
    found = torch.zeros(len(plan), max(len(batch) for batch in plan)).share_memory_()
    first, last = paces
    task = (network, plan, layout, FORKING.Value("i", 0), lambda done: first + (last - first) * done, found)
    processes = [FORKING.Process(target=work, args=task, daemon=True) for _ in range(workers)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    if any(process.exitcode != 0 for process in processes):
        raise SystemExit("A worker failed, so the training is not complete.")
    rows = zip(plan, found.tolist(), strict=True)
    return {one["key"]: loss / len(one["ids"]) for batch, row in rows for one, loss in zip(batch, row, strict=False)}


def train(folder: Path, epochs: int, out: Path, start: Path | None, pace: float, last_pace: float, workers: int) -> None:
    random.seed(str(start))
    torch.manual_seed(0)
    # A process for each core is much quicker than threads that wait for one another at every operation.
    torch.set_num_threads(1)
    layout = json.loads((folder / "layout.json").read_text())
    network = new_network(layout)
    if start:
        network.load_state_dict(load_file(start))
    network.share_memory()
    kept = folder / "losses.json"
    losses: dict[str, float] = json.loads(kept.read_text()) if start and kept.exists() else {}
    for epoch in range(epochs):
        started = time.time()
        passes = sorted(folder.glob("pass-*.jsonl"))
        examples = sampled(passes[epoch % len(passes)], losses)
        first, last = (pace + (last_pace - pace) * done / epochs for done in (epoch, epoch + 1))
        found = run_epoch(network, examples, layout, (first, last), workers)
        # A message is varied anew in each pass, so one easy turn does not show that it is learnt.
        losses |= {key: max(loss, losses.get(key, 0.0) / 2) for key, loss in found.items()}
        kept.write_text(json.dumps(losses))
        save_file({name: tensor.half() for name, tensor in network.state_dict().items()}, out)
        pieces = sum(len(one["ids"]) for one in examples)
        mean = sum(found[one["key"]] * len(one["ids"]) for one in examples) / pieces
        print(f"epoch {epoch + 1}: {pieces} pieces, loss {mean:.4f} a piece, {time.time() - started:.0f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="what dataset.ts wrote")
    parser.add_argument("epochs", type=int)
    parser.add_argument("out", type=Path)
    parser.add_argument("--start", type=Path, help="adapters to go on from")
    parser.add_argument("--pace", type=float, default=1.0, help="scales every learning rate at the start")
    parser.add_argument("--last-pace", type=float, default=0.0, help="and at the end")
    parser.add_argument("--workers", type=int, default=2, help="with one, a run can be repeated exactly")
    train(**vars(parser.parse_args()))

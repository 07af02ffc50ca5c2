"""Muon (Jordan and others, 2024) for the adapters: each step is the momentum with its singular values set near 1."""

import torch
from torch import Tensor

MOMENTUM = 0.9
DECAY = 0.5
# The published coefficients of the Newton-Schulz iteration.
COEFFICIENTS = (3.4445, -4.7750, 2.0315)


def orthogonalised(stack: Tensor) -> Tensor:
    """For a stack of wide matrices."""
    first, second, third = COEFFICIENTS
    stack = (stack / (stack.norm(dim=(1, 2), keepdim=True) + 1e-7)).bfloat16()
    for _ in range(5):
        gram = stack @ stack.mT
        stack = first * stack + (second * gram + third * gram @ gram) @ stack
    return stack.float()


class Muon:
    def __init__(self, matrices: list[Tensor]) -> None:
        self.groups: dict[torch.Size, list[Tensor]] = {}
        for matrix in matrices:
            self.groups.setdefault(matrix.shape, []).append(matrix)
        self.momenta = {shape: torch.zeros(len(group), *shape) for shape, group in self.groups.items()}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """`rate` is the root mean square of the change to each matrix."""
        for shape, group in self.groups.items():
            gradients = torch.stack([matrix.grad for matrix in group if matrix.grad is not None])
            ahead = gradients + MOMENTUM * self.momenta[shape].mul_(MOMENTUM).add_(gradients)
            steps = orthogonalised(ahead.mT).mT if shape[0] > shape[1] else orthogonalised(ahead)
            for matrix, step in zip(group, steps, strict=True):
                matrix.mul_(1 - rate * DECAY).sub_(step, alpha=rate * max(shape) ** 0.5)
                matrix.grad = None

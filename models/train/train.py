"""Train the cell classifier on rendered samples: train.py TRAIN.bin TEST.bin MODEL.onnx [EPOCHS]."""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

SIDE = 32
CLASSES = 12  # empty, 1 to 9, notes, foreign
FLAGS = 2  # cage, variant mark
BATCH = 128
SEED = 1


def load(path: Path) -> Tensor:
    return torch.from_numpy(np.fromfile(path, dtype=np.int8).reshape(-1, SIDE * SIDE + 1 + FLAGS))


def split(samples: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Inputs, classes and flags."""
    inputs = samples[:, : SIDE * SIDE].reshape(-1, 1, SIDE, SIDE).float() / 100
    return inputs, samples[:, SIDE * SIDE].long(), samples[:, -FLAGS:].float()


def network() -> nn.Module:
    """Strided convolutions, since tract runs them several times faster than pooling."""

    def block(before: int, after: int, kernel: int, stride: int) -> list[nn.Module]:
        return [nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False), nn.BatchNorm2d(after), nn.ReLU(True)]

    return nn.Sequential(
        *block(1, 24, 5, 2),
        *block(24, 48, 3, 2),
        *block(48, 48, 3, 1),
        *block(48, 64, 3, 2),
        nn.Flatten(),
        nn.Linear(64 * 4 * 4, 128),
        nn.ReLU(True),
        nn.Linear(128, CLASSES + FLAGS),
    )


def evaluate(model: nn.Module, samples: Tensor) -> str:
    """How often a cell is misread at each confidence: the reader's thresholds rest on this."""
    inputs, classes, _ = split(samples)
    model.eval()
    with torch.no_grad():
        scores = torch.cat([model(batch) for batch in inputs.split(512)])
    confidence, guesses = scores[:, :CLASSES].softmax(1).max(1)
    wrong = guesses != classes
    figures = [f"{wrong.float().mean():.3%} wrong"]
    for threshold in (0.9, 0.99):
        sure = confidence >= threshold
        figures.append(
            f"at {threshold}: {sure.float().mean():.2%} sure, {(wrong & sure).float().mean():.3%} sure and wrong"
        )
    return "; ".join(figures)


def train(model: nn.Module, samples: Tensor, held_out: Tensor, epochs: int) -> None:
    steps = len(samples) // BATCH
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=epochs * steps, pct_start=0.1)
    for epoch in range(epochs):
        model.train()
        for batch in torch.randperm(len(samples))[: steps * BATCH].split(BATCH):
            inputs, classes, flags = split(samples[batch])
            scores = model(inputs)
            loss = functional.cross_entropy(scores[:, :CLASSES], classes)
            loss = loss + functional.binary_cross_entropy_with_logits(scores[:, CLASSES:], flags)
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
        print(f"epoch {epoch + 1}, on fonts that it never saw: {evaluate(model, held_out)}", flush=True)


def export(model: nn.Module, path: Path) -> None:
    example = (torch.zeros(1, 1, SIDE, SIDE),)
    torch.onnx.export(model.eval(), example, path, input_names=["cell"], output_names=["scores"], dynamo=False)


def main() -> None:
    samples, held_out, target = map(Path, sys.argv[1:4])
    torch.manual_seed(SEED)
    torch.set_num_threads(1)  # the sums come out the same whatever the number of cores
    model = network()
    for weights in model.parameters():
        if weights.dim() == 4:
            weights.data = weights.data.contiguous(memory_format=torch.channels_last)
    train(model, load(samples), load(held_out), int(sys.argv[4]))
    export(model, target)


if __name__ == "__main__":
    main()

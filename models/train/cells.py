"""Train the cell classifier on rendered samples: cells.py TRAIN.bin TEST.bin MODEL.onnx EPOCHS."""

from fitting import block, error_rates, fit, head
from torch import Tensor, nn
from torch.nn import functional

CLASSES = 12  # empty, 1 to 9, notes, foreign
FLAGS = 3  # cage, variant mark, handwritten
SURE, PLAUSIBLE, RULED_OUT = 0.9, 0.1, 0.0005  # as in crates/vision/src/thresholds.rs


def network() -> nn.Module:
    return nn.Sequential(
        *block(1, 32, 5, 2),
        *block(32, 48, 3, 2),
        *block(48, 64, 3, 1),
        *block(64, 96, 3, 2),
        *block(96, 96, 3, 1),
        *head(96, 96, CLASSES + FLAGS),
    )


def loss(scores: Tensor, labels: Tensor) -> Tensor:
    of_flags = functional.binary_cross_entropy_with_logits(scores[:, -FLAGS:], labels[:, 1:].float())
    return functional.cross_entropy(scores[:, :-FLAGS], labels[:, 0]) + of_flags


def report(scores: Tensor, labels: Tensor) -> str:
    classes, by_hand = labels[:, 0], labels[:, -1] == 1
    lines = []
    for name, cells in (("print", ~by_hand), ("handwriting", by_hand)):
        lines += error_rates(name, scores[cells, :CLASSES], classes[cells])
    mixed_up = ((scores[:, -1] > 0) != by_hand)[(classes >= 1) & (classes <= 9)].float().mean()
    lines.append(f"digits where print and handwriting are mixed up: {mixed_up:.2%}")
    entries = by_hand & (classes >= 1) & (classes <= 9)
    return "\n".join([*lines, judge_entries(scores[entries, :CLASSES].softmax(1), classes[entries])])


def judge_entries(odds: Tensor, written: Tensor) -> str:
    """What the reader's thresholds make of each entry if it is the right digit, and if any other is."""
    is_written = functional.one_hot(written, CLASSES)[:, 1:10].bool()
    digits = odds[:, 1:10]
    confirmed = (digits >= PLAUSIBLE) & (digits.sum(1, keepdim=True) + odds[:, 11:].clamp(max=0.4) >= SURE)
    blamed = (digits < RULED_OUT) & (digits.amax(1, keepdim=True) >= SURE)
    return "\n".join(
        f"{name}: {confirmed[cells].float().mean():.2%} confirmed, {blamed[cells].float().mean():.3%} blamed"
        for name, cells in ((f"{len(written)} right entries", is_written), ("wrong entries", ~is_written))
    )


if __name__ == "__main__":
    fit(network, 1 + FLAGS, loss, report)

"""Train the reader of large boards on rendered samples: symbols.py TRAIN.bin TEST.bin MODEL.onnx EPOCHS."""

from cells import FLAGS, loss
from fitting import block, error_rates, fit, head
from torch import Tensor, nn

CLASSES = 35  # as in crates/vision/src/classify/spellings.rs


def network() -> nn.Module:
    return nn.Sequential(
        *block(1, 32, 5, 2),
        *block(32, 48, 3, 2),
        *block(48, 64, 3, 1),
        *block(64, 64, 3, 2),
        *head(64, 96, CLASSES + FLAGS),
    )


def report(scores: Tensor, labels: Tensor) -> str:
    classes, by_hand = labels[:, 0], labels[:, -1] == 1
    kinds = {"print": ~by_hand, "handwriting": by_hand}
    return "\n".join(
        line for name, cells in kinds.items() for line in error_rates(name, scores[cells, :CLASSES], classes[cells])
    )


if __name__ == "__main__":
    fit(network, 1 + FLAGS, loss, report)

"""Each head's logits beside its labels, from which come the loss, the temperatures and the accuracies."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from .batches import Batch
from .labels import BEGINS, EFFECT, FOREIGN, GENERAL, KIND, MARK, MARKS, PAST, START


@dataclass(frozen=True)
class Head:
    columns: slice
    logits: Tensor
    # A class for each row, or a 0 or 1 for each logit.
    labels: Tensor

    def loss(self, temperature: float = 1) -> Tensor:
        logits = self.logits / temperature
        if self.labels.shape == logits.shape:
            total = functional.binary_cross_entropy_with_logits(logits, self.labels.float(), reduction="sum")
        else:
            total = functional.cross_entropy(logits, self.labels, reduction="sum")
        return total / max(len(logits), 1)

    def best_temperature(self) -> float:
        # A head that makes no mistake would otherwise be sharpened without end.
        return min((1.03**step for step in range(-10, 50)), key=lambda temperature: float(self.loss(temperature)))


def mean_by(values: Tensor, group: Tensor) -> Tensor:
    counts = group.bincount()
    return values.new_zeros(len(counts), values.shape[1]).index_add(0, group, values) / counts[:, None]


def heads_of(logits: Tensor, batch: Batch) -> dict[str, Head]:
    native = ~batch.foreign[batch.text]
    native_part = native[batch.start == 1]
    # A text's first token always starts a part, which would flatter the head.
    later = native & (batch.text.diff(prepend=torch.tensor([-1])) == 0)
    with_effects = native_part & batch.effects.any(1)
    parts = mean_by(logits, batch.part)
    moments = native & (batch.mark == MARKS.index("when"))
    things = native & (batch.mark == MARKS.index("thing")) & batch.in_app[batch.text]
    return {
        "start": Head(START, logits[later, START], batch.start[later, None]),
        "begins": Head(BEGINS, logits[native, BEGINS], batch.begins[native, None]),
        "foreign": Head(FOREIGN, mean_by(logits, batch.text)[:, FOREIGN], batch.foreign[:, None]),
        "kind": Head(KIND, parts[native_part, KIND], batch.kind[native_part]),
        "effect": Head(EFFECT, parts[with_effects, EFFECT], batch.effects[with_effects]),
        "mark": Head(MARK, logits[native, MARK], batch.mark[native]),
        "past": Head(PAST, logits[moments, PAST], batch.past[moments, None]),
        "general": Head(GENERAL, logits[things, GENERAL], batch.general[things, None]),
    }


def training_loss(logits: Tensor, batch: Batch) -> Tensor:
    heads = heads_of(logits, batch)
    native = ~batch.foreign[batch.text]
    weights = {
        "start": 4,
        "begins": 1.5,
        "foreign": 0.5,
        "kind": 1,
        "effect": 0.6,
        "mark": 1.5,
        "past": 0.3,
        "general": 0.7,
    }
    # Each token also learns what is said of its part and its text, so that a mean is still right when a split is not.
    tokens = [
        Head(START, logits[native, START], batch.start[native, None]),
        Head(KIND, logits[native, KIND], batch.kind[batch.part][native]),
        Head(FOREIGN, logits[:, FOREIGN], batch.foreign[batch.text, None]),
    ]
    losses = [weights[name] * head.loss() for name, head in heads.items()] + [0.3 * head.loss() for head in tokens]
    return torch.stack(losses).sum()


def f1(found: Tensor, wanted: Tensor) -> Tensor:
    return 2 * (found & wanted).sum() / (found.sum() + wanted.sum())


def accuracies(heads: dict[str, Head]) -> dict[str, float]:
    start, begins, foreign, kind, effect, mark, past, general = heads.values()
    marked, found = mark.labels > 0, mark.logits.argmax(1)
    acts = kind.logits.argmax(1) == 0
    figures = {
        "Kind": (kind.logits.argmax(1) == kind.labels).float().mean(),
        "`do` F1": f1(acts, kind.labels == 0),
        "Effect": effect.labels.gather(1, effect.logits.argmax(1, keepdim=True)).mean(),
        "Start F1": f1(start.logits > 0, start.labels == 1),
        "Mark F1": 2 * (marked & (found == mark.labels)).sum() / (marked.sum() + (found > 0).sum()),
        "Begins F1": f1(begins.logits > 0, begins.labels == 1),
    }
    for name, head in {"Past": past, "General": general, "Foreign": foreign}.items():
        figures[name] = ((head.logits > 0) == head.labels).float().mean()
    return {name: float(figure) for name, figure in figures.items()}

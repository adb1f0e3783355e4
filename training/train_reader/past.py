"""The last stage of training: a logistic regression for the column `past`, on the outputs of the finished network."""

from dataclasses import dataclass

import torch
from torch import Tensor

from .batches import Example
from .heads import Head, mean_by
from .labels import MARKS, PAST
from .network import Network

# On the square of the weights. Chosen by cross-validation on the messages that are not held out.
PENALTY = 3e-3
TEXTS_AT_ONCE = 16


@dataclass(frozen=True)
class Moments:
    """A row for each `when` mark."""

    languages: list[str]
    # The mean over the mark's tokens. The head is linear, so its logit is the mean of theirs.
    outputs: Tensor
    past: Tensor

    def judged(self, weight: Tensor, bias: Tensor) -> Head:
        return Head(PAST, self.outputs @ weight.T + bias, self.past[:, None])


@torch.no_grad()
def moments_of(network: Network, examples: list[Example]) -> Moments:
    when = MARKS.index("when")
    timed = [example for example in examples if not example.foreign and any(at.mark == when for at in example.places)]
    groups = (timed[at : at + TEXTS_AT_ONCE] for at in range(0, len(timed), TEXTS_AT_ONCE))
    outputs = torch.cat([network.own_outputs([example.ids for example in group]) for group in groups])
    tokens = [(index, place) for index, example in enumerate(timed) for place in example.places]
    marks = {mark: row for row, mark in enumerate(dict.fromkeys(token for token in tokens if token[1].mark == when))}
    rows = torch.tensor([marks.get(token, -1) for token in tokens])
    return Moments(
        languages=[timed[index].message.language for index, _ in marks],
        outputs=mean_by(outputs[rows >= 0], rows[rows >= 0]),
        past=torch.tensor([timed[index].message.parts[at.part].pieces[at.piece].past for index, at in marks]),
    )


def regress(moments: Moments) -> tuple[Tensor, Tensor]:
    weight = torch.zeros(1, moments.outputs.shape[1], requires_grad=True)
    bias = torch.zeros(1, requires_grad=True)
    optimizer = torch.optim.LBFGS([weight, bias], max_iter=500, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        weight.grad = bias.grad = None
        total = moments.judged(weight, bias).loss() + PENALTY * weight.square().sum()
        torch.autograd.backward(total)
        return total.detach()

    optimizer.step(loss)
    return weight.detach(), bias.detach()


def report(head: Head, languages: list[str]) -> None:
    right = ((head.logits > 0) == head.labels)[:, 0]
    sure = head.logits.sigmoid().sub(0.5).abs()[:, 0] >= 0.4
    groups = {name: torch.tensor([each == name for each in languages]) for name in dict.fromkeys(languages)}
    print("| Held out | Marks | Past | Right | Sure | Right when sure |")
    for name, own in (groups | {"all": torch.ones_like(right)}).items():
        shares = (head.labels[own], right[own], sure[own], right[own & sure])
        print(f"| {name} | {own.sum()} | {' | '.join(f'{share.float().mean():.1%}' for share in shares)} |")


def fit_past(network: Network, seen: list[Example], held_out: list[Example]) -> None:
    """Fits and calibrates the head's row for `past`, and changes nothing else."""
    weight, bias = regress(moments_of(network, seen))
    unseen = moments_of(network, held_out)
    head = unseen.judged(weight, bias)
    temperature = head.best_temperature()
    print(f"past: temperature {temperature:.2f}, loss {head.loss(temperature):.3f}")
    weight, bias = weight / temperature, bias / temperature
    with torch.no_grad():
        network.head.weight[PAST], network.head.bias[PAST] = weight, bias
    report(unseen.judged(weight, bias), unseen.languages)

"""Teaches the reader to give a request and the tool that it is for vectors that point the same way."""

from collections import deque

import torch
from torch import Tensor
from torch.nn import functional

from .batches import Batch
from .heads import mean_by
from .labels import KINDS, PURPOSE
from .sentences import Link

# A request that no tool does should be less like every tool than this, and any other more like its own.
BAR = 0.5
SHARPNESS = 14
# The tools of this many earlier batches stand in for those of unrelated apps.
BATCHES_KEPT = 4


class Pairs:
    """A batch's requests that name their tool, and its tools."""

    def __init__(self, outputs: Tensor, batch: Batch) -> None:
        vectors = functional.normalize(mean_by(outputs[:, PURPOSE], batch.part))
        is_tool = (batch.kind == KINDS.index("tool")).tolist()
        linked = {place: link for place, link in enumerate(batch.links) if link}
        self.tool_links: list[Link] = [link for place, link in linked.items() if is_tool[place]]
        self.links: list[Link] = [link for place, link in linked.items() if not is_tool[place]]
        self.tools = vectors[[place for place in linked if is_tool[place]]]
        self.requests = vectors[[place for place in linked if not is_tool[place]]]
        # Zero is no tool.
        numbers = {link: number for number, link in enumerate(self.tool_links, 1)}
        self.answers = torch.tensor([numbers.get(link, 0) for link in self.links])

    def choices(self, strangers: list[Tensor]) -> Tensor:
        """For each request: the bar, and its cosine with each tool."""
        return functional.pad(self.requests @ torch.cat([self.tools, *strangers]).T, (1, 0), value=BAR)


class PurposeLoss:
    def __init__(self) -> None:
        self.strangers: deque[Tensor] = deque(maxlen=BATCHES_KEPT)

    def __call__(self, outputs: Tensor, batch: Batch) -> Tensor:
        pairs = Pairs(outputs, batch)
        loss = functional.cross_entropy(SHARPNESS * pairs.choices(list(self.strangers)), pairs.answers)
        self.strangers.append(pairs.tools.detach())
        return loss


def purpose_figures(outputs: Tensor, batch: Batch) -> dict[str, float]:
    """How often a request is nearest to its own tool among its app's, and nearer than one that has no tool is."""
    pairs = Pairs(outputs, batch)
    is_own_app = torch.tensor([[tool.app == link.app for tool in pairs.tool_links] for link in pairs.links])
    nearest = pairs.choices([])[:, 1:].where(is_own_app, -1).max(1)
    has_tool = pairs.answers > 0
    return {
        "Tool": float((nearest.indices + 1 == pairs.answers)[has_tool].float().mean()),
        "No tool": float((nearest.values[has_tool, None] > nearest.values[~has_tool]).float().mean()),
    }

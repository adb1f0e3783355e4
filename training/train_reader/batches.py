"""Turns messages into tokens and their labels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor

from .labels import EFFECTS, KINDS, MARKS
from .sentences import Link, Message, Piece

# A reader is trained on texts of up to this many tokens, and reads longer ones in windows.
WINDOW = 96
# Chinese and its punctuation, beside which nobody types a space.
UNSPACED = re.compile("[\u3000-\u9fff\uff00-\uffef]")


@dataclass(frozen=True)
class Place:
    """Where a character is: in which of the message's parts, and which of its pieces."""

    part: int
    # Counts the pieces, but for one that only goes on with the thing before it.
    mention: int
    piece: Piece


@dataclass(frozen=True)
class Example:
    message: Message
    foreign: bool
    # With the special token at each end.
    ids: list[int]
    # For each of the text's own tokens.
    places: list[Place]


def start_of_mention(pieces: tuple[Piece, ...], number: int) -> int:
    """A thing and the general noun beside it are one mention, as in "kitchen lights"."""
    for earlier in range(number - 1, -1, -1):
        pair = (pieces[earlier], pieces[number])
        if pieces[earlier].text.strip():
            is_one = all(piece.mark == "thing" for piece in pair) and any(piece.general for piece in pair)
            return start_of_mention(pieces, earlier) if is_one else number
    return number


def spell(message: Message) -> tuple[str, list[Place]]:
    text = ""
    places: list[Place] = []
    for index, part in enumerate(message.parts):
        if text and not (part.text[0] in ",.;" or UNSPACED.search(text[-1] + part.text[0])):
            text += " "
            places.append(places[-1])
        for number, piece in enumerate(part.pieces):
            text += piece.text
            places += [Place(index, start_of_mention(part.pieces, number), piece)] * len(piece.text)
    return text, places


def make_example(message: Message, foreign: bool, tokenizer: Tokenizer) -> Example:
    text, places = spell(message)
    encoding = tokenizer.encode(text)

    def place_of(start: int, end: int) -> Place:
        # A token that straddles the edge of a mark belongs to it.
        own = [places[at] for at in range(start, end) if not text[at].isspace()] or [places[min(end, len(text) - 1)]]
        return next((place for place in own if place.piece.mark != "none"), own[0])

    return Example(message, foreign, encoding.ids, [place_of(*span) for span in encoding.offsets[1:-1]])


@dataclass(frozen=True)
class Batch:
    texts: list[list[int]]
    # For each of the texts' own tokens, one text after another.
    text: Tensor
    part: Tensor
    start: Tensor
    begins: Tensor
    mark: Tensor
    past: Tensor
    general: Tensor
    # For each part.
    kind: Tensor
    effects: Tensor
    links: list[Link | None]
    # For each text. Nothing else is learned from a foreign one.
    foreign: Tensor
    # Only the messages of apps say which things are general.
    in_app: Tensor


def make_batch(examples: list[Example]) -> Batch:
    tokens: list[tuple[int, int, bool, bool, int, bool, bool]] = []
    links: list[Link | None] = []
    kinds: list[int] = []
    effects: list[list[float]] = []
    for index, example in enumerate(examples):
        for before, place in zip([None, *example.places], example.places, strict=False):
            starts = before is None or before.part != place.part
            if starts:
                part = example.message.parts[place.part]
                kinds.append(KINDS.index(part.kind))
                links.append(None if example.foreign else part.link)
                effects.append([float(effect in part.effects) for effect in EFFECTS])
            piece = place.piece
            begins = piece.mark != "none" and (before is None or starts or before.mention != place.mention)
            tokens.append((index, len(kinds) - 1, starts, begins, MARKS.index(piece.mark), piece.past, piece.general))
    text, part_of, start, begin, mark, past, general = torch.tensor(tokens).T
    return Batch(
        texts=[example.ids for example in examples],
        text=text,
        part=part_of,
        start=start,
        begins=begin,
        mark=mark,
        past=past,
        general=general,
        kind=torch.tensor(kinds),
        effects=torch.tensor(effects),
        links=links,
        in_app=torch.tensor([bool(example.message.app) for example in examples]),
        foreign=torch.tensor([example.foreign for example in examples]),
    )


def make_batches(examples: list[Example], tokens: int) -> Iterator[Batch]:
    """Batches of about this many tokens, in order."""
    taken: list[Example] = []
    for example in examples:
        taken.append(example)
        if sum(len(each.ids) for each in taken) >= tokens or example is examples[-1]:
            yield make_batch(taken)
            taken = []

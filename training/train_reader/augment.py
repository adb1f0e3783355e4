"""Rewrites messages as other people might have typed them, so that no two passes over the data are alike."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from random import Random

from .sentences import Message, Part, Piece

CONJUNCTIONS = {
    "en": ("and ", "and ", "then ", "and then ", "also ", "and also "),
    "de": ("und ", "und dann "),
    "es": ("y ", "y luego "),
    "fr": ("et ", "puis "),
    "ru": ("и ", "а потом "),
    "zh": ("然后", "再", "另外"),
}
REQUESTS = {"do", "get", "dont", "log", "how"}
# These answer an earlier message, so they come first or not at all.
OPENERS = {"yes", "no", "fix", "also", "give"}
STOPS = ".!?。！？"
PUNCTUATION = re.compile(r"[,.!?;:](?=\s|$)|[，。！？、¿¡]")
# The marks whose words are swapped between messages, and how often.
SWAPPED = {"thing": 0.15, "text": 0.3, "when": 0.4}


def swap_key(part: Part, place: int, language: str) -> tuple[str, ...]:
    """Pieces with the same key can stand in for each other. What follows "at" cannot follow "on"."""
    piece = part.pieces[place]
    if piece.mark != "when":
        return language, piece.mark
    before = part.pieces[place - 1].text.split() if place > 0 and part.pieces[place - 1].mark == "none" else []
    return language, piece.mark, str(piece.past), *(word.lower() for word in before[-1:] if len(word) < 6)


def rewrite(part: Part, change: Callable[[str], str]) -> Part:
    pieces = tuple(replace(piece, text=text) for piece in part.pieces if (text := change(piece.text)))
    return replace(part, pieces=pieces) if any(piece.text.strip() for piece in pieces) else part


def rewrite_start(part: Part, change: Callable[[str], str]) -> Part:
    first, *rest = part.pieces
    return replace(part, pieces=(replace(first, text=change(first.text[0]) + first.text[1:]), *rest))


def ended_with(part: Part, stop: str) -> Part:
    return part if PUNCTUATION.match(part.text[-1]) else replace(part, pieces=(*part.pieces, Piece(stop)))


def without_punctuation(part: Part) -> Part:
    # Only its mark makes a question of "gate locked?".
    if part.text[-1] in "?？" and len(part.text.split()) < 4:
        return part
    # A piece's end need not be a word's, as in "{a}.{b}", but that is rare enough to count as a typo.
    return rewrite(part, lambda text: PUNCTUATION.sub("", text))


class Augmenter:
    def __init__(self, messages: list[Message], random: Random) -> None:
        self.random = random
        self.values: dict[tuple[str, ...], list[Piece]] = defaultdict(list)
        for message in messages:
            for part in message.parts:
                for place, piece in enumerate(part.pieces):
                    if piece.mark in SWAPPED and not piece.general:
                        self.values[swap_key(part, place, message.language)].append(piece)

    def vary(self, messages: list[Message]) -> list[Message]:
        """The same messages in another order, some joined to others of their language."""
        varied: list[Message] = []
        waiting: dict[str, Message] = {}
        for message in self.random.sample(messages, len(messages)):
            first = waiting.get(message.language)
            if first and can_follow(first.parts[-1], message.parts[0]):
                message = self.join(waiting.pop(message.language), message)
            joinable = message.language in CONJUNCTIONS and message.parts[0].kind != "tool"
            # A few grow long, as the messages that people dictate do.
            if joinable and message.language not in waiting and self.chance(0.2 if len(message.parts) < 3 else 0.45):
                waiting[message.language] = message
            else:
                varied.append(message)
        return [self.retype(message) for message in (*varied, *waiting.values())]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def join(self, first: Message, second: Message) -> Message:
        last, following = first.parts[-1], second.parts[0]
        comma, stop = "，。" if first.language == "zh" else ",."
        # Dictated text would swallow whatever came after it without a full stop.
        runs_on = last.text[-1] not in STOPS and last.pieces[-1].mark != "text"
        if runs_on and {last.kind, following.kind} <= REQUESTS and self.chance(0.6):
            conjunction = Piece(self.random.choice(CONJUNCTIONS[first.language]))
            following = replace(following, pieces=(conjunction, *rewrite_start(following, str.lower).pieces))
            last = ended_with(last, comma) if self.chance(0.3) else last
        elif runs_on and self.chance(0.5):
            last, following = ended_with(last, comma), rewrite_start(following, str.lower)
        else:
            last = ended_with(last, stop)
        return replace(first, parts=(*first.parts[:-1], last, following, *second.parts[1:]))

    def retype(self, message: Message) -> Message:
        parts = [self.with_other_values(part, message.language) for part in message.parts]
        if parts[0].kind == "tool" and self.chance(0.25):
            # Its name alone, or its description alone.
            side = 0 if self.chance(0.3) else -1
            parts = [rewrite(parts[0], lambda text: text.split(": ", 1)[side])]
        if self.chance(0.25):
            parts = [without_punctuation(part) for part in parts]
        elif self.chance(0.2) and parts[-1].kind not in ("get", "how", "also"):
            parts[-1] = ended_with(parts[-1], self.random.choice("。。！" if message.language == "zh" else "...!"))
        if self.chance(0.08):
            parts = [rewrite(part, lambda text: re.sub("['’]", "", text)) for part in parts]
        if self.chance(0.12):
            parts = [rewrite(part, self.with_typos) for part in parts]
        if self.chance(0.25):
            parts = [rewrite(part, str.upper if self.chance(0.06) else str.lower) for part in parts]
        elif self.chance(0.35):
            parts[0] = rewrite_start(parts[0], str.upper)
        return replace(message, parts=tuple(parts))

    def with_other_values(self, part: Part, language: str) -> Part:
        """What is asked should be read from the words around a name, a moment or a dictated text, whatever that is."""

        def swapped(place: int, piece: Piece) -> Piece:
            others = self.values.get(swap_key(part, place, language))
            # Which tool a request is for may show only in its things.
            if piece.mark == "thing" and (part.link or piece.general):
                return piece
            return self.random.choice(others) if others and self.chance(SWAPPED[piece.mark]) else piece

        return replace(part, pieces=tuple(swapped(*placed) for placed in enumerate(part.pieces)))

    def with_typos(self, text: str) -> str:
        def mistype(match: re.Match[str]) -> str:
            word = match[0]
            at = self.random.randrange(1, len(word) - 1)
            a, b = word[at], word[at + 1]
            return word[:at] + self.random.choice((b + a, b, a + a + b)) + word[at + 2 :] if self.chance(0.25) else word

        return re.sub(r"[a-zà-ÿа-я]{4,}", mistype, text)


def can_follow(last: Part, following: Part) -> bool:
    """Whether the data's rules would split here: at a new request, or a sentence of another kind."""
    return following.kind in REQUESTS or following.kind not in {*OPENERS, "tool", last.kind}

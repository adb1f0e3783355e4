"""Reads the labelled sentences, and refuses a line that breaks their format."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from .labels import EFFECTS, KINDS

PAST_SIGIL = "<"
GENERAL_SIGIL = "="
SIGILS = {
    GENERAL_SIGIL: "thing",
    "@": "when",
    PAST_SIGIL: "when",
    "#": "amount",
    '"': "text",
    "-": "except",
    "^": "back",
    "*": "all",
    "?": "condition",
}
KINDS_WITH_EFFECTS = {"do", "dont", "how", "log", "tool"}
KINDS_WITHOUT_MARKS = {"tool", "chat", "yes", "no"}
KINDS_WITH_LINKS = {*KINDS_WITH_EFFECTS, "get"}
# Lines in files of this name are in none of the readers' languages, and have no labels.
OTHER_LANGUAGES = "other"


@dataclass(frozen=True)
class Piece:
    text: str
    mark: str = "none"
    past: bool = False
    # No argument would hold it.
    general: bool = False


@dataclass(frozen=True)
class Link:
    """A tool of an app. Number 0 is none of them."""

    app: str
    number: int


@dataclass(frozen=True)
class Part:
    kind: str
    effects: tuple[str, ...]
    pieces: tuple[Piece, ...]
    link: Link | None = None

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


@dataclass(frozen=True)
class Message:
    language: str
    parts: tuple[Part, ...]
    # Empty for a message that belongs to no app.
    app: str = ""

    @property
    def held_out(self) -> bool:
        """True of a tenth. An app's lines, and those that differ only in case or marks, fall on the same side."""
        letters = self.app or re.sub(r"\W", "", "".join(part.text for part in self.parts).casefold())
        return int.from_bytes(hashlib.sha256(letters.encode()).digest()[:4]) % 10 == 0


def parse_mark(inside: str) -> Piece:
    sigil = inside[:1] if inside[:1] in SIGILS else ""
    text = inside[len(sigil) :]
    if not text or text != text.strip():
        raise ValueError(f"{{{inside}}} is empty or has a space at its edge")
    return Piece(text, SIGILS.get(sigil, "thing"), past=sigil == PAST_SIGIL, general=sigil == GENERAL_SIGIL)


def parse_pieces(text: str) -> tuple[Piece, ...]:
    chunks = re.split(r"\{([^{}]*)\}", text)
    if any("{" in plain or "}" in plain for plain in chunks[::2]):
        raise ValueError("its braces nest or do not pair")
    pieces = (parse_mark(chunk) if index % 2 else Piece(chunk) for index, chunk in enumerate(chunks))
    return tuple(piece for piece in pieces if piece.text)


def parse_part(source: str, app: str) -> Part:
    label, _, text = source.partition(" ")
    label, arrow, number = label.partition(">")
    kind, slash, listed = label.partition("/")
    effects = tuple(listed.split("+")) if slash else ()
    if kind not in KINDS:
        raise ValueError(f'"{kind}" is not a kind')
    if bool(effects) != (kind in KINDS_WITH_EFFECTS):
        raise ValueError(f'"{kind}" {"takes no" if effects else "needs an"} effect')
    if bool(arrow) != (bool(app) and kind in KINDS_WITH_LINKS):
        raise ValueError(f'"{kind}" {"takes no" if arrow else "needs a"} tool number here')
    for effect in effects:
        if effect not in EFFECTS or (effect == "read" and kind != "tool"):
            raise ValueError(f'"{effect}" is not an effect of "{kind}"')
    if not text or text != text.strip() or "|" in text:
        raise ValueError('a part is empty, or has a stray space or "|"')
    if "{" in text and kind in KINDS_WITHOUT_MARKS:
        raise ValueError(f'"{kind}" takes no braces')
    return Part(kind, effects, parse_pieces(text), Link(app, int(number)) if arrow else None)


def parse_message(line: str, language: str, app: str) -> Message:
    if language == OTHER_LANGUAGES:
        return Message(language, (Part("say", (), (Piece(line),)),))
    parts = tuple(parse_part(source, app) for source in line.split(" | "))
    if len(parts) > 1 and any(part.kind == "tool" for part in parts):
        raise ValueError("a tool's description stands alone")
    return Message(language, parts, app)


def load_messages(folder: Path) -> list[Message]:
    """Each distinct message. A file's name starts with its language. Exits after naming every malformed line."""
    messages: list[Message] = []
    faults: list[str] = []
    for path in sorted(folder.glob("*.txt")):
        app = ""
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            try:
                if line.startswith("# "):
                    app = f"{path.stem} {number} {line}"
                else:
                    messages.append(parse_message(line, path.stem.split("-")[0], app))
            except ValueError as fault:
                faults.append(f"{path.name}:{number}: {fault}: {line}")
    if faults:
        raise SystemExit("\n".join(faults))
    return list(dict.fromkeys(messages))

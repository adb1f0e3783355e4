"""Says which messages each step of training sees."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from tokenizers import Tokenizer

from .augment import Augmenter
from .batches import Batch, Example, make_batch, make_example
from .sentences import Message


@dataclass(frozen=True)
class Recipe:
    embedder: str
    # Each language, and the share of its messages that one pass sees.
    languages: dict[str, float]
    # How many foreign messages a pass has for each of the reader's own.
    foreign_share: float
    adapted_layers: int
    passes: int


RECIPES = {
    "english": Recipe(
        "sentence-transformers/all-MiniLM-L6-v2", {"en": 1}, foreign_share=0.03, adapted_layers=6, passes=7
    ),
    "multilingual": Recipe(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        {"en": 0.22, "de": 1, "es": 1, "fr": 1, "ru": 1, "zh": 1},
        # This embedder gives a sentence the same vector in any language, so it would learn the foreign lines' subjects.
        foreign_share=0,
        adapted_layers=8,
        passes=8,
    ),
}


def is_usable(message: Message, recipe: Recipe) -> bool:
    """A bare name or number is in no language, and a tool is often in English, so neither shows a foreign one."""
    plain = (piece.text for part in message.parts for piece in part.pieces if piece.mark == "none")
    is_foreign = message.parts[0].kind != "tool" and sum(map(str.isalpha, "".join(plain))) > 2
    return message.language in recipe.languages or (recipe.foreign_share > 0 and is_foreign)


def examples_of(messages: list[Message], recipe: Recipe, tokenizer: Tokenizer) -> list[Example]:
    examples = (make_example(message, message.language not in recipe.languages, tokenizer) for message in messages)
    return [example for example in examples if example.places]


def in_turns[Item](items: list[Item], share: float) -> Iterator[list[Item]]:
    """A share of the items for each pass. The next goes on where this one stops, so that every item is seen."""
    endless = cycle(items)
    while True:
        yield list(islice(endless, round(share * len(items))))


def plan_batches(messages: list[Message], recipe: Recipe, tokenizer: Tokenizer, passes: int) -> list[Batch]:
    """A batch is one app, whole, and its share of the messages that belong to none."""
    random = Random(1)
    augmenter = Augmenter(messages, random)
    apps: dict[str, dict[str, list[Message]]] = {}
    for message in random.sample(messages, len(messages)):
        apps.setdefault(message.language, {}).setdefault(message.app, []).append(message)
    foreign = [sum(own.values(), []) for language, own in apps.items() if language not in recipe.languages]
    loose_turns = [in_turns(apps[language].pop(""), share) for language, share in recipe.languages.items()]
    app_turns = [in_turns(list(apps[language].values()), share) for language, share in recipe.languages.items()]

    batches: list[Batch] = []
    for _ in range(passes):
        chosen = [app for turns in app_turns for app in next(turns)]
        loose = [message for turns in loose_turns for message in next(turns)]
        foreign_count = round(recipe.foreign_share * (len(loose) + sum(map(len, chosen))))
        loose = augmenter.vary(loose + [random.choice(random.choice(foreign)) for _ in range(foreign_count)])
        for index, app in enumerate(random.sample(chosen, len(chosen))):
            batches.append(
                make_batch(examples_of(augmenter.vary(app) + loose[index :: len(chosen)], recipe, tokenizer))
            )
    return batches

import argparse
import json
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from .augment import Augmenter
from .batches import WINDOW, Batch, Example, make_batch, make_batches, make_example
from .export import load_reader, probe_vector, write_probes, write_reader, write_samples
from .heads import Head, accuracies, heads_of, training_loss
from .network import Network
from .past import fit_past
from .sentences import Message, load_messages

ROOT = Path(__file__).parents[2]
BATCH_TOKENS = 320
# An adapter's first matrix sums hundreds of inputs, so it must move more slowly than its second, which sums eight.
RATES = {"a": 7e-4, "b": 3e-3, "head": 1e-2}
WARM_UP = 0.06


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
        "sentence-transformers/all-MiniLM-L6-v2", {"en": 1}, foreign_share=0.07, adapted_layers=6, passes=10
    ),
    "multilingual": Recipe(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        {"en": 0.5, "de": 1, "es": 1, "fr": 1, "ru": 1, "zh": 1},
        # This embedder gives a sentence the same vector in any language, so it would learn the foreign lines' subjects.
        foreign_share=0,
        adapted_layers=8,
        passes=7,
    ),
}


def download(repository: str, revision: str) -> Path:
    names = ("config.json", "model.safetensors", "tokenizer.json")
    return [Path(hf_hub_download(repository, name, revision=revision)).parent for name in names][0]


def load_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(WINDOW + 2)
    # Text that spells a special token stays text, as it does in the engine.
    tokenizer.encode_special_tokens = True
    return tokenizer


def is_usable(message: Message, recipe: Recipe) -> bool:
    """A bare name or number is in no language, so it is no example of a foreign one."""
    plain = (piece.text for part in message.parts for piece in part.pieces if piece.mark == "none")
    return message.language in recipe.languages or (
        recipe.foreign_share > 0 and sum(map(str.isalpha, "".join(plain))) > 2
    )


def examples_of(messages: list[Message], recipe: Recipe, tokenizer: Tokenizer) -> list[Example]:
    examples = (make_example(message, message.language not in recipe.languages, tokenizer) for message in messages)
    return [example for example in examples if example.places]


def plan_batches(messages: list[Message], recipe: Recipe, tokenizer: Tokenizer, passes: int) -> list[Batch]:
    random = Random(1)
    augmenter = Augmenter(messages, random)
    by_language: dict[str, list[Message]] = {}
    for message in random.sample(messages, len(messages)):
        by_language.setdefault(message.language, []).append(message)
    foreign = [group for language, group in by_language.items() if language not in recipe.languages]
    batches: list[Batch] = []
    for index in range(passes):
        chosen: list[Message] = []
        for language, share in recipe.languages.items():
            # The next pass goes on where this one stops, so that every message is seen.
            group = by_language[language]
            count = round(share * len(group))
            chosen += (group[at % len(group)] for at in range(index * count, (index + 1) * count))
        chosen += [random.choice(random.choice(foreign)) for _ in range(round(recipe.foreign_share * len(chosen)))]
        batches += make_batches(examples_of(augmenter.vary(chosen), recipe, tokenizer), BATCH_TOKENS)
    return batches


def fit(network: Network, batches: list[Batch]) -> None:
    groups = [
        {"params": [adapter.a for adapter in network.adapters.values()], "lr": RATES["a"]},
        {"params": [adapter.b for adapter in network.adapters.values()], "lr": RATES["b"]},
        {"params": network.head.parameters(), "lr": RATES["head"]},
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda at: min((at + 1) / (WARM_UP * steps), 1 - at / steps)
    )
    network.train()
    losses: list[float] = []
    for step, batch in enumerate(batches, 1):
        loss = training_loss(network(batch.texts), batch)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimizer.step()
        schedule.step()
        losses.append(loss.item())
        if step % 200 == 0 or step == steps:
            print(f"Step {step} of {steps}: loss {sum(losses) / len(losses):.3f}")
            losses.clear()
    network.eval()


def judge(network: Network, examples: list[Example]) -> dict[str, Head]:
    logits = torch.cat([network(batch.texts) for batch in make_batches(examples, BATCH_TOKENS)])
    return heads_of(logits, make_batch(examples))


def calibrate(network: Network, held_out: list[Example]) -> None:
    """Divides each head by the temperature that fits the held-out messages best."""
    for name, head in judge(network, held_out).items():
        temperature = head.best_temperature()
        network.head.weight[head.columns] /= temperature
        network.head.bias[head.columns] /= temperature
        print(f"{name}: temperature {temperature:.2f}, loss {head.loss(temperature):.3f}")


def report(network: Network, held_out: list[Example]) -> None:
    groups: dict[str, list[Example]] = {}
    for example in held_out:
        groups.setdefault("foreign" if example.foreign else example.message.language, []).append(example)
    for index, (name, examples) in enumerate(groups.items()):
        figures = accuracies(judge(network, examples))
        if index == 0:
            print(f"| Held out | Messages | {' | '.join(figures)} |")
        shown = (f"{figure:.1%}" if name != "foreign" or key == "Foreign" else "" for key, figure in figures.items())
        print(f"| {name} | {len(examples)} | {' | '.join(shown)} |")


def train(name: str, messages: list[Message], revisions: dict[str, str], passes: int | None, only_past: bool) -> None:
    started = time.process_time()
    recipe = RECIPES[name]
    folder = download(recipe.embedder, revisions[recipe.embedder])
    tokenizer = load_tokenizer(folder)
    torch.manual_seed(1)
    network = Network(folder, recipe.adapted_layers)
    probe = probe_vector(network, tokenizer)

    usable = [message for message in messages if is_usable(message, recipe)]
    seen = [message for message in usable if not message.held_out]
    held_out = examples_of([message for message in usable if message.held_out], recipe, tokenizer)
    print(f"\n## {name}: {sum(message.language in recipe.languages for message in seen)} messages")
    path = ROOT / f"prebuilt/reader/reader-{name}.gguf"
    if only_past:
        load_reader(network, path)
    else:
        fit(network, plan_batches(seen, recipe, tokenizer, passes or recipe.passes))
        with torch.no_grad():
            calibrate(network, held_out)
            report(network, held_out)
    fit_past(network, examples_of(seen, recipe, tokenizer), held_out)

    write_reader(network, f"reader-{name}", path)
    write_probes({f"reader-{name}": probe}, ROOT / "bindings/local/probes.ts")
    write_samples(network, tokenizer, ROOT / f"tests/data/reader-{name}.jsonl")
    print(f"{(time.process_time() - started) / 60:.1f} minutes of processor time")


def main() -> None:
    parser = argparse.ArgumentParser(prog="npm run train -- reader")
    parser.add_argument("--revisions", type=json.loads, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--only", choices=RECIPES, help="train one reader")
    parser.add_argument("--passes", type=int, help="passes over the data, for a quick trial")
    parser.add_argument("--only-past", action="store_true", help="keep the readers, and fit only the column past")
    parser.add_argument("--check", action="store_true", help="only check the format of the sentences")
    options = parser.parse_args()
    messages = load_messages(ROOT / "training/reader")
    if options.check:
        return print(f"{len(messages)} messages")
    # Batches are too small for more threads to help, and with one the result does not depend on the cores.
    torch.set_num_threads(1)
    for name in [options.only] if options.only else RECIPES:
        train(name, messages, options.revisions, options.passes, options.only_past)


if __name__ == "__main__":
    main()

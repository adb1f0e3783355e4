import argparse
import json
import time
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from torch import Tensor

from .batches import WINDOW, Batch, Example, make_batch, make_batches
from .export import probe_vector, write_probes, write_reader, write_samples
from .heads import accuracies, heads_of, training_loss
from .network import Network
from .plan import RECIPES, examples_of, is_usable, plan_batches
from .purposes import PurposeLoss, purpose_figures
from .sentences import Message, load_messages

ROOT = Path(__file__).parents[2]
BATCH_TOKENS = 320
# An adapter's first matrix sums hundreds of inputs, so it must move more slowly than its second, which sums eight.
RATES = {"a": 7e-4, "b": 2.2e-3, "head": 8e-3, "purpose": 3e-4}
WARM_UP = 0.06
PURPOSE_WEIGHT = 1.2
TEXTS_TO_START_FROM = 1500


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


def fit(network: Network, batches: list[Batch]) -> None:
    groups = [
        {"params": [adapter.a for adapter in network.adapters.values()], "lr": RATES["a"]},
        {"params": [adapter.b for adapter in network.adapters.values()], "lr": RATES["b"]},
        {"params": network.head.parameters(), "lr": RATES["head"]},
        {"params": network.purpose.parameters(), "lr": RATES["purpose"]},
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda at: min((at + 1) / (WARM_UP * steps), 1 - at / steps)
    )
    network.start_purposes([ids for batch in batches for ids in batch.texts[::3]][:TEXTS_TO_START_FROM])
    purpose_loss = PurposeLoss()
    network.train()
    losses: list[float] = []
    for step, batch in enumerate(batches, 1):
        outputs = network(batch.texts)
        loss = training_loss(outputs, batch) + PURPOSE_WEIGHT * purpose_loss(outputs, batch)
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


def judge(network: Network, examples: list[Example]) -> tuple[Tensor, Batch]:
    return torch.cat([network(batch.texts) for batch in make_batches(examples, BATCH_TOKENS)]), make_batch(examples)


def calibrate(network: Network, held_out: list[Example]) -> None:
    """Divides each head by the temperature that fits the held-out messages best."""
    for name, head in heads_of(*judge(network, held_out)).items():
        temperature = head.best_temperature()
        network.head.weight[head.columns] /= temperature
        network.head.bias[head.columns] /= temperature
        print(f"{name}: temperature {temperature:.2f}, loss {head.loss(temperature):.3f}")


def report(network: Network, held_out: list[Example]) -> None:
    groups: dict[str, list[Example]] = {}
    for example in sorted(held_out, key=lambda example: example.foreign):
        groups.setdefault("foreign" if example.foreign else example.message.language, []).append(example)
    for index, (name, examples) in enumerate(groups.items()):
        outputs, batch = judge(network, examples)
        figures = accuracies(heads_of(outputs, batch)) | (purpose_figures(outputs, batch) if any(batch.links) else {})
        if index == 0:
            print(f"| Held out | Messages | {' | '.join(figures)} |")
        shown = (f"{figure:.1%}" if name != "foreign" or key == "Foreign" else "" for key, figure in figures.items())
        print(f"| {name} | {len(examples)} | {' | '.join(shown)} |")


def train(name: str, messages: list[Message], revisions: dict[str, str], passes: int | None) -> None:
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
    fit(network, plan_batches(seen, recipe, tokenizer, passes or recipe.passes))
    with torch.no_grad():
        calibrate(network, held_out)
        report(network, held_out)

    write_reader(network, f"reader-{name}", ROOT / f"prebuilt/reader/reader-{name}.gguf")
    write_probes({f"reader-{name}": probe}, ROOT / "bindings/local/probes.ts")
    write_samples(network, tokenizer, ROOT / f"tests/data/reader-{name}.jsonl")
    print(f"{(time.process_time() - started) / 60:.1f} minutes of processor time")


def main() -> None:
    parser = argparse.ArgumentParser(prog="npm run train -- reader")
    parser.add_argument("--revisions", type=json.loads, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--only", choices=RECIPES, help="train one reader")
    parser.add_argument("--passes", type=int, help="passes over the data, for a quick trial")
    parser.add_argument("--check", action="store_true", help="only check the format of the sentences")
    options = parser.parse_args()
    messages = load_messages(ROOT / "training/reader")
    if options.check:
        return print(f"{len(messages)} messages")
    # Batches are too small for more threads to help, and with one the result does not depend on the cores.
    torch.set_num_threads(1)
    for name in [options.only] if options.only else RECIPES:
        train(name, messages, options.revisions, options.passes)


if __name__ == "__main__":
    main()

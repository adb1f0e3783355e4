"""What the Python libraries make of a checkpoint. Reads one JSON request, and prints one JSON answer."""

import json
import os
import subprocess
import sys
import time

from variants import make_variants


def download(repository, revision):
    from huggingface_hub import snapshot_download

    wanted = ["*.json", "model.safetensors", "*.txt", "*.model", "*.jinja"]
    return snapshot_download(repository, revision=revision, allow_patterns=wanted, ignore_patterns=["onnx/*"])


def tokens(folder, texts, framed):
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(f"{folder}/tokenizer.json")
    tokenizer.no_padding()
    tokenizer.no_truncation()
    # Text that spells a special token stays text, as it does in Pipit.
    tokenizer.encode_special_tokens = True
    return [tokenizer.encode(text, add_special_tokens=framed).ids for text in texts]


def sentencepiece_tokens(folder, texts):
    """The same by the SentencePiece model that tokenizer.json was made from, if the checkpoint has one."""
    from sentencepiece import SentencePieceProcessor
    from tokenizers import Tokenizer

    if not os.path.exists(f"{folder}/sentencepiece.bpe.model"):
        return None
    model = SentencePieceProcessor(model_file=f"{folder}/sentencepiece.bpe.model")
    ids = Tokenizer.from_file(f"{folder}/tokenizer.json").get_vocab()
    return [[ids[piece] for piece in ["<s>", *model.id_to_piece(model.encode(text)), "</s>"]] for text in texts]


def embeddings(folder, texts):
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(folder, device="cpu")
    model.tokenizer.split_special_tokens = True
    return model.encode(texts, normalize_embeddings=True).tolist()


def measure(command):
    """Runs a program, and gives its time and its peak memory."""
    start = time.monotonic()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    errors = child.stderr.read()
    _, status, usage = os.wait4(child.pid, 0)
    return {
        "error": errors.strip().splitlines()[-1] if status else None,
        "seconds": time.monotonic() - start,
        "cpuSeconds": usage.ru_utime + usage.ru_stime,
        "peakBytes": usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024),
    }


def same_tensors(llama_cpp, ours, theirs):
    sys.path.insert(0, f"{llama_cpp}/gguf-py")
    from gguf import GGUFReader

    def same(a, b):
        return a.tensor_type == b.tensor_type and a.data.shape == b.data.shape and a.data.tobytes() == b.data.tobytes()

    def setting(field):
        # A number may be written once, or once for each layer.
        value = field.contents()
        return value[0] if isinstance(value, list) and len(set(value)) == 1 else value

    files = [GGUFReader(path) for path in (ours, theirs)]
    first, second = ({tensor.name: tensor for tensor in file.tensors} for file in files)
    keys = [key for key in files[0].fields if key in files[1].fields and key not in ("GGUF.kv_count", "general.name")]
    return {
        "same": sum(same(first[name], second[name]) for name in first.keys() & second.keys()),
        "all": len(first.keys() | second.keys()),
        "otherSettings": [key for key in keys if setting(files[0].fields[key]) != setting(files[1].fields[key])],
    }


if __name__ == "__main__":
    request = json.load(sys.stdin)
    known = (download, tokens, sentencepiece_tokens, embeddings, measure, same_tensors, make_variants)
    jobs = {job.__name__: job for job in known}
    print(json.dumps(jobs[request.pop("job")](**request)))

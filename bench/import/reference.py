"""What the Python libraries make of a checkpoint. Reads one JSON request, and prints one JSON answer."""

import json
import os
import subprocess
import sys
import time

from variants import make_variants


def download(repository, revision):
    from huggingface_hub import snapshot_download

    wanted = ["*.json", "model.safetensors", "*.txt", "*.model"]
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

    first, second = ({tensor.name: tensor for tensor in GGUFReader(path).tensors} for path in (ours, theirs))
    shared = first.keys() & second.keys()
    return {"same": sum(same(first[name], second[name]) for name in shared), "all": len(first.keys() | second.keys())}


if __name__ == "__main__":
    request = json.load(sys.stdin)
    known = (download, tokens, sentencepiece_tokens, embeddings, measure, same_tensors, make_variants)
    jobs = {job.__name__: job for job in known}
    print(json.dumps(jobs[request.pop("job")](**request)))

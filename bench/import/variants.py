"""Small checkpoints with random weights, one for each feature that the real models lack, as transformers saves them."""

import io
import json

LLAMA3_SPLIT = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
SCALED = {"factor": 4.0, "original_max_position_embeddings": 64, "rope_theta": 10000.0}
LLAMA3_ROPE = {**SCALED, "rope_type": "llama3", "low_freq_factor": 1.0, "high_freq_factor": 4.0}
GRANITE_SCALES = {"attention_multiplier": 0.1, "embedding_multiplier": 3, "residual_multiplier": 0.5, "logits_scaling": 2}
GRANITE_4 = {
    "layer_types": ["attention"] * 2,
    "position_embedding_type": "rope",
    "num_local_experts": 0,
    "shared_intermediate_size": 192,
}
# Name: the tokenizer, the weights' type, and what differs in the config.
VARIANTS = {
    "Llama 3 rope and tokenizer": ("llama3", "bfloat16", {"rope_parameters": LLAMA3_ROPE, "tie_word_embeddings": True}),
    "Linear rope, GPT-2 tokenizer": ("gpt2", "float32", {"rope_parameters": {"rope_type": "linear", "factor": 4.0}}),
    "YaRN rope, SentencePiece": ("pieces", "float16", {"rope_parameters": {**SCALED, "rope_type": "yarn"}}),
    "Biases, wide heads": ("gpt2", "float32", {"attention_bias": True, "mlp_bias": True, "head_dim": 64}),
    "Mistral, SentencePiece": ("pieces", "bfloat16", {"model_type": "mistral"}),
    "Granite 3": ("gpt2", "bfloat16", {**GRANITE_SCALES, "model_type": "granite"}),
    "Granite 4": ("gpt2", "bfloat16", {**GRANITE_SCALES, **GRANITE_4, "model_type": "granitemoehybrid"}),
}


def byte_level_tokenizer(texts, is_llama3):
    from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers, trainers

    tokenizer = Tokenizer(models.BPE(ignore_merges=is_llama3))
    bytes_step = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=not is_llama3)
    split = pre_tokenizers.Split(Regex(LLAMA3_SPLIT), "isolated")
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([split, bytes_step]) if is_llama3 else bytes_step
    tokenizer.decoder = decoders.ByteLevel()
    options = {"special_tokens": ["<unk>", "<s>", "</s>"], "initial_alphabet": bytes_step.alphabet()}
    tokenizer.train_from_iterator(texts, trainers.BpeTrainer(vocab_size=1500, show_progress=False, **options))
    return tokenizer


def sentencepiece_tokenizer(texts):
    """Trained by SentencePiece and written as Llama 2's tokenizer.json is."""
    import sentencepiece
    from tokenizers import Tokenizer, models, normalizers

    trained = io.BytesIO()
    options = {"model_type": "bpe", "vocab_size": 1800, "byte_fallback": True, "minloglevel": 2}
    sentencepiece.SentencePieceTrainer.train(sentence_iterator=iter(texts), model_writer=trained, **options)
    pieces = sentencepiece.SentencePieceProcessor(model_proto=trained.getvalue())
    vocab = {pieces.id_to_piece(id): id for id in range(len(pieces))}
    halves = ((piece[:cut], piece[cut:]) for piece in vocab for cut in range(1, len(piece)))
    merges = [(left, right) for left, right in halves if left in vocab and right in vocab]
    tokenizer = Tokenizer(models.BPE(vocab, merges, unk_token="<unk>", fuse_unk=True, byte_fallback=True))
    tokenizer.normalizer = normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")])
    tokenizer.add_special_tokens(["<unk>", "<s>", "</s>"])
    return tokenizer


def random_model(vocab_size, dtype, settings):
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM

    sizes = {"hidden_size": 128, "intermediate_size": 160, "num_hidden_layers": 2, "max_position_embeddings": 256}
    heads = {"num_attention_heads": 4, "num_key_value_heads": 2}
    config = AutoConfig.for_model(**{"model_type": "llama", "vocab_size": vocab_size, **sizes, **heads, **settings})
    torch.manual_seed(1)
    model = AutoModelForCausalLM.from_config(config)
    # Large enough that attention is sharp, so that a wrong rotation shows.
    for name, weights in model.named_parameters():
        torch.nn.init.normal_(weights, mean=1.0 if "norm" in name else 0.0, std=0.15)
        weights.data = weights.data.to(getattr(torch, dtype))
    return model


def make_variants(folder, texts, passage):
    """Saves each variant in shards, and gives transformers' log probability for each token of the passage."""
    import torch
    from tokenizers import processors

    made = []
    for index, (name, (kind, dtype, settings)) in enumerate(VARIANTS.items()):
        path = f"{folder}/variant-{index}"
        tokenizer = sentencepiece_tokenizer(texts) if kind == "pieces" else byte_level_tokenizer(texts, kind == "llama3")
        tokenizer.post_processor = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 1)])
        model = random_model(tokenizer.get_vocab_size(), dtype, settings)
        model.save_pretrained(path, max_shard_size="400KB")
        tokenizer.save(f"{path}/tokenizer.json")
        with open(f"{path}/tokenizer_config.json", "w", encoding="utf-8") as file:
            json.dump({"bos_token": "<s>", "eos_token": "</s>"}, file)
        ids = torch.tensor([tokenizer.encode(passage).ids])
        with torch.no_grad():
            scores = model.float()(ids).logits[0, :-1].log_softmax(-1).gather(1, ids[0, 1:, None])
        made.append({"name": name, "folder": path, "logprobs": scores.flatten().tolist()})
    return made

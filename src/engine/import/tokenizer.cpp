#include "engine/import/tokenizer.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/text.h"
#include "engine/import/family.h"

namespace pipit::importing {
namespace {

/// U+2581, which SentencePiece writes for a space.
constexpr std::string_view kSpace = "▁";

/// A step of a tokenizer's pipeline in short form: its type, and the settings that change what it does.
std::string summarize_step(const Json& step) {
  const std::string& type = text_of(step, "type");
  const Json& pattern = member(step, "pattern");
  const std::string match = text_of(pattern, "Regex") + text_of(pattern, "String");
  if (type == "Split")
    return concat({"Split(", match, flag_of(step, "invert") ? ",!" : ",", text_of(step, "behavior"), ")"});
  if (type == "Replace") return concat({"Replace(", match, ",", text_of(step, "content"), ")"});
  if (type == "Prepend") return concat({"Prepend(", text_of(step, "prepend"), ")"});
  if (type == "Digits") return flag_of(step, "individual_digits") ? "Digits" : "Digits(runs)";
  if (type == "ByteLevel") {
    return concat(
        {type, flag_of(step, "use_regex", true) ? "(words)" : "", flag_of(step, "add_prefix_space") ? "(prefix)" : ""});
  }
  if (type == "Metaspace") {
    const bool prefix = flag_of(step, "add_prefix_space", true) && text_of(step, "prepend_scheme") != "never";
    return concat({"Metaspace(", text_of(step, "replacement"), prefix ? ",prefix" : "",
                   flag_of(step, "split", true) ? ",split" : "", ")"});
  }
  return type;
}

/// What happens to text before the tokenizer's model sees it.
class Pipeline {
 public:
  explicit Pipeline(const Json& rules) {
    add(member(rules, "normalizer"));
    add(member(rules, "pre_tokenizer"));
  }

  std::string summary() const {
    std::vector<std::string> parts(steps_.size());
    std::ranges::transform(steps_, parts.begin(), [](const Json* step) { return summarize_step(*step); });
    return join(parts, " ");
  }

  const Json& first() const { return *steps_.front(); }

  [[noreturn]] void refuse(std::string_view model) const {
    unsupported(concat({"a ", model, " tokenizer with the steps \"", abbreviate(summary(), 300), "\""}));
  }

 private:
  void add(const Json& step) {
    if (step.is_null()) return;
    if (text_of(step, "type") != "Sequence") return steps_.push_back(&step);
    for (const char* list : {"normalizers", "pretokenizers"}) {
      for (const Json& inner : member(step, list)) add(inner);
    }
  }

  std::vector<const Json*> steps_;
};

/// Merges are written as "a b", or as ["a", "b"].
std::vector<std::string> merges_of(const Json& model) {
  std::vector<std::string> merges;
  for (const Json& merge : member(model, "merges")) {
    const bool is_pair = merge.is_array() && merge.size() == 2 && merge[0].is_string() && merge[1].is_string();
    if (!is_pair && !merge.is_string()) damaged("tokenizer.json has a malformed merge");
    merges.push_back(is_pair
                         ? concat({merge[0].get_ref<const std::string&>(), " ", merge[1].get_ref<const std::string&>()})
                         : merge.get_ref<const std::string&>());
  }
  return merges;
}

void set_scores(const Vocabulary& vocabulary, GgufHeader& header) {
  header.set_array("tokenizer.ggml.scores", GGUF_TYPE_FLOAT32, vocabulary.scores.data(), vocabulary.scores.size());
}

void set_unknown(Vocabulary& vocabulary, std::optional<int> id, GgufHeader& header) {
  if (!id || *id < 0 || *id >= std::ssize(vocabulary.tokens)) damaged("tokenizer.json has no unknown token");
  vocabulary.types[*id] = LLAMA_TOKEN_TYPE_UNKNOWN;
  header.set_count("tokenizer.ggml.unknown_token_id", *id);
}

/// llama.cpp knows each way of splitting text before byte-level BPE by the name of a model that uses it.
const char* byte_level_name(const Pipeline& pipeline, bool whole_words_first) {
  constexpr std::string_view kLlama3 =
      R"(Split((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|)"
      R"(\s*[\r\n]+|\s+(?!\S)|\s+,)";
  const std::string steps = pipeline.summary();
  // The pattern matches all of any text, so keeping only its matches is the same as splitting at them.
  if (steps == concat({kLlama3, "Isolated) ByteLevel"}) || steps == concat({kLlama3, "!Removed) ByteLevel"})) {
    return whole_words_first ? "llama-bpe" : "dbrx";
  }
  if (steps == "ByteLevel(words)" && !whole_words_first) return "gpt-2";
  if (steps == "Digits ByteLevel(words)" && !whole_words_first) return "smollm";
  pipeline.refuse("BPE");
}

void describe_byte_level(const Json& model, const Pipeline& pipeline, GgufHeader& header) {
  header.set_text("tokenizer.ggml.model", "gpt2");
  header.set_text("tokenizer.ggml.pre", byte_level_name(pipeline, flag_of(model, "ignore_merges")));
  header.set_texts("tokenizer.ggml.merges", merges_of(model));
}

/// llama.cpp joins the pair that makes the best-scored token, so a token scores by the first merge that makes it.
void score_by_merges(Vocabulary& vocabulary, const std::vector<std::string>& merges) {
  std::unordered_map<std::string, size_t> ranks;
  for (size_t rank = 0; rank < merges.size(); ++rank) ranks.emplace(replace_all(merges[rank], " ", ""), rank);
  for (size_t id = 0; id < vocabulary.tokens.size(); ++id) {
    const auto found = ranks.find(vocabulary.tokens[id]);
    vocabulary.scores[id] = -static_cast<float>(found == ranks.end() ? merges.size() : found->second);
  }
}

void mark_byte_tokens(Vocabulary& vocabulary) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  for (size_t byte = 0; byte < 256; ++byte) {
    const std::string token = concat({"<0x", kDigits.substr(byte / 16, 1), kDigits.substr(byte % 16, 1), ">"});
    const std::optional<int> id = vocabulary.id_of(token);
    if (!id) unsupported(concat({"a SentencePiece tokenizer without the byte token ", token}));
    vocabulary.types[*id] = LLAMA_TOKEN_TYPE_BYTE;
  }
}

void describe_sentencepiece(Vocabulary& vocabulary, const Json& model, const Pipeline& pipeline, GgufHeader& header) {
  const std::string steps = pipeline.summary();
  const bool prefix = steps == "Prepend(▁) Replace( ,▁)" || steps == "Metaspace(▁,prefix)";
  if (!prefix && steps != "Replace( ,▁)" && steps != "Metaspace(▁)") pipeline.refuse("SentencePiece");
  require_setting(model, "ignore_merges", {"false"});
  header.set_text("tokenizer.ggml.model", "llama");
  header.set_flag("tokenizer.ggml.add_space_prefix", prefix);
  score_by_merges(vocabulary, merges_of(model));
  set_scores(vocabulary, header);
  mark_byte_tokens(vocabulary);
  if (const auto unknown = vocabulary.id_of(text_of(model, "unk_token"))) set_unknown(vocabulary, unknown, header);
}

std::string decode_base64(std::string_view text) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  uint32_t pending = 0;
  int pending_bits = 0;
  for (const char digit : text.substr(0, text.find('='))) {
    const size_t value = kDigits.find(digit);
    if (value == std::string_view::npos) damaged("tokenizer.json has a malformed character map");
    pending = pending << 6U | value;
    pending_bits += 6;
    if (pending_bits < 8) continue;
    pending_bits -= 8;
    bytes.push_back(static_cast<char>(pending >> pending_bits));
  }
  return bytes;
}

void describe_unigram(Vocabulary& vocabulary, const Json& model, const Pipeline& pipeline, GgufHeader& header) {
  const std::string steps = pipeline.summary();
  if (steps != "Precompiled WhitespaceSplit Metaspace(▁,prefix,split)" &&
      steps != "Precompiled Replace( {2,}, ) Metaspace(▁,prefix,split)") {
    pipeline.refuse("Unigram");
  }
  require_setting(model, "byte_fallback", {"false"});
  const std::string character_map = decode_base64(text_of(pipeline.first(), "precompiled_charsmap"));
  header.set_text("tokenizer.ggml.model", "t5");
  if (!character_map.empty()) {
    header.set_array("tokenizer.ggml.precompiled_charsmap", GGUF_TYPE_UINT8, character_map.data(),
                     character_map.size());
  }
  header.set_flag("tokenizer.ggml.add_space_prefix", true);
  header.set_flag("tokenizer.ggml.remove_extra_whitespaces", true);
  set_scores(vocabulary, header);
  set_unknown(vocabulary, int_of(model, "unk_id", -1), header);
}

void describe_wordpiece(Vocabulary& vocabulary, const Json& model, const Pipeline& pipeline, GgufHeader& header) {
  if (pipeline.summary() != "BertNormalizer BertPreTokenizer") pipeline.refuse("WordPiece");
  const Json& normalizer = pipeline.first();
  require_setting(normalizer, "clean_text", {"true"});
  require_setting(normalizer, "handle_chinese_chars", {"true"});
  require_setting(model, "continuing_subword_prefix", {R"("##")"});
  const bool lowercase = flag_of(normalizer, "lowercase", true);
  header.set_text("tokenizer.ggml.model", "bert");
  header.set_flag("tokenizer.ggml.normalizer.lowercase", lowercase);
  header.set_flag("tokenizer.ggml.normalizer.strip_accents", flag_of(normalizer, "strip_accents", lowercase));
  set_unknown(vocabulary, vocabulary.id_of(text_of(model, "unk_token")), header);
  // WordPiece marks the pieces that continue a word; llama.cpp marks those that start one.
  for (size_t id = 0; id < vocabulary.tokens.size(); ++id) {
    if (vocabulary.types[id] != LLAMA_TOKEN_TYPE_NORMAL) continue;
    std::string& token = vocabulary.tokens[id];
    token = token.starts_with("##") && token.size() > 2 ? token.substr(2) : concat({kSpace, token});
  }
}

void describe_bpe(Vocabulary& vocabulary, const Json& model, const Pipeline& pipeline, GgufHeader& header) {
  require_setting(model, "continuing_subword_prefix", {R"("")"});
  require_setting(model, "end_of_word_suffix", {R"("")"});
  if (flag_of(model, "byte_fallback")) return describe_sentencepiece(vocabulary, model, pipeline, header);
  describe_byte_level(model, pipeline, header);
}

/// Early versions of tokenizer.json do not name their model.
std::string model_type(const Json& model) {
  if (!text_of(model, "type").empty()) return text_of(model, "type");
  if (member(model, "vocab").is_array()) return "Unigram";
  return member(model, "merges").is_null() ? "WordPiece" : "BPE";
}

void describe_model(Vocabulary& vocabulary, GgufHeader& header) {
  const Json& model = member(vocabulary.rules, "model");
  const Pipeline pipeline(vocabulary.rules);
  const std::string type = model_type(model);
  if (type == "BPE") return describe_bpe(vocabulary, model, pipeline, header);
  if (type == "Unigram") return describe_unigram(vocabulary, model, pipeline, header);
  if (type == "WordPiece") return describe_wordpiece(vocabulary, model, pipeline, header);
  unsupported(concat({"a ", abbreviate(type, 60), " tokenizer"}));
}

/// llama.cpp aborts on a token that is listed twice.
void require_distinct(const std::vector<std::string>& tokens) {
  std::unordered_set<std::string_view> seen(tokens.size());
  for (const std::string& token : tokens) {
    if (!seen.insert(token).second)
      unsupported(concat({"a tokenizer that lists \"", abbreviate(token, 60), "\" twice"}));
  }
}

}  // namespace

void describe_tokenizer(const Checkpoint& checkpoint, GgufHeader& header) {
  Vocabulary vocabulary =
      read_vocabulary(checkpoint.bytes("tokenizer.json"), dimension(checkpoint.config(), "vocab_size"));
  // sentence-transformers can lower the case itself, which only a tokenizer that does so anyway reproduces.
  if (!flag_of(member(vocabulary.rules, "normalizer"), "lowercase")) {
    require_setting(checkpoint.settings("sentence_bert_config.json"), "do_lower_case", {"false"});
  }
  header.set_text("tokenizer.ggml.pre", "default");
  describe_special_tokens(checkpoint, vocabulary, header);
  describe_model(vocabulary, header);
  require_distinct(vocabulary.tokens);
  header.set_texts("tokenizer.ggml.tokens", vocabulary.tokens);
  static_assert(sizeof(llama_token_type) == sizeof(int32_t));
  header.set_array("tokenizer.ggml.token_type", GGUF_TYPE_INT32, vocabulary.types.data(), vocabulary.types.size());
}

}  // namespace pipit::importing

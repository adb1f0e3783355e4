#include "base/text.h"
#include "engine/import/tokenizer.h"

namespace pipit::importing {
namespace {

/// The tokens that the tokenizer puts around every text.
struct Frame {
  std::optional<int> first, last;
};

void read_template(const Json& processor, const Vocabulary& vocabulary, Frame& frame) {
  std::optional<int>* side = &frame.first;
  for (const Json& part : member(processor, "single")) {
    const Json& special = member(part, "SpecialToken");
    if (special.is_null()) {
      side = &frame.last;
      continue;
    }
    if (*side) unsupported("a tokenizer that puts several tokens at one end of a text");
    *side = vocabulary.id_of(text_of(special, "id"));
    if (!*side) damaged("the template in tokenizer.json names a token that it lacks");
  }
}

void read_frame(const Json& processor, const Vocabulary& vocabulary, Frame& frame) {
  const std::string& type = text_of(processor, "type");
  if (type == "Sequence") {
    for (const Json& inner : member(processor, "processors")) read_frame(inner, vocabulary, frame);
  } else if (type == "TemplateProcessing") {
    read_template(processor, vocabulary, frame);
  } else if (type == "BertProcessing" || type == "RobertaProcessing") {
    for (const std::string& token : texts_of(processor, "cls")) frame.first = vocabulary.id_of(token);
    for (const std::string& token : texts_of(processor, "sep")) frame.last = vocabulary.id_of(token);
  } else if (!type.empty() && type != "ByteLevel") {
    unsupported(concat({"a tokenizer with the step \"", abbreviate(type, 60), "\""}));
  }
}

/// A setting holds one id or a list. Ids outside the vocabulary, such as -1, mean none.
std::vector<int> ids_of(const Json& settings, std::string_view key, const Vocabulary& vocabulary) {
  std::vector<int> ids;
  for (const Json& id : member(settings, key)) {
    if (id.is_number_unsigned() && id.get<uint64_t>() < vocabulary.tokens.size()) ids.push_back(id.get<int>());
  }
  return ids;
}

/// The token for a role such as "eos". The tokenizer's settings name it, or else the model's number it.
std::optional<int> token_for(const std::string& role, const Checkpoint& checkpoint, const Vocabulary& vocabulary) {
  const Json& named = member(checkpoint.settings("tokenizer_config.json"), role + "_token");
  const auto id = vocabulary.id_of(named.is_string() ? named.get_ref<const std::string&>() : text_of(named, "content"));
  const std::vector<int> ids = ids_of(checkpoint.config(), role + "_token_id", vocabulary);
  return id || ids.empty() ? id : ids.front();
}

void set_token(const char* role, std::optional<int> id, GgufHeader& header) {
  if (id) header.set_count(concat({"tokenizer.ggml.", role, "_token_id"}), *id);
}

/// Generation may also stop at other tokens than the tokenizer's end. GGUF has room for two.
void describe_other_ends(const Checkpoint& checkpoint, const Vocabulary& vocabulary, std::optional<int> end,
                         GgufHeader& header) {
  std::vector<int> ids = ids_of(checkpoint.settings("generation_config.json"), "eos_token_id", vocabulary);
  std::erase(ids, end);
  if (!ids.empty()) set_token("eot", ids.back(), header);
  if (ids.size() > 1) set_token("eom", ids[ids.size() - 2], header);
}

void describe_chat_template(const Checkpoint& checkpoint, GgufHeader& header) {
  const std::string key = "tokenizer.chat_template";
  const Json& templates = member(checkpoint.settings("tokenizer_config.json"), "chat_template");
  const std::string& file = checkpoint.bytes("chat_template.jinja");
  // As Python reads a text file.
  if (!file.empty())
    return header.set_text(key, replace_all(file.substr(file.starts_with("\uFEFF") ? 3 : 0), "\r\n", "\n"));
  if (templates.is_string()) return header.set_text(key, templates.get_ref<const std::string&>());
  for (const Json& entry : templates) {
    const std::string& name = text_of(entry, "name");
    header.set_text(name == "default" ? key : concat({key, ".", name}), text_of(entry, "template"));
  }
}

}  // namespace

void describe_special_tokens(const Checkpoint& checkpoint, const Vocabulary& vocabulary, GgufHeader& header) {
  Frame frame;
  read_frame(member(vocabulary.rules, "post_processor"), vocabulary, frame);
  const auto token = [&](const char* role) { return token_for(role, checkpoint, vocabulary); };
  const std::optional<int> end = frame.last ? frame.last : token("eos");
  if (!end) damaged("no file names the token that ends a text");
  set_token("bos", frame.first ? frame.first : token("bos"), header);
  set_token("eos", end, header);
  // The misspelling is GGUF's. llama.cpp ends a WordPiece text with this token.
  set_token("seperator", frame.last ? frame.last : token("sep"), header);
  set_token("unknown", token("unk"), header);
  set_token("padding", token("pad"), header);
  set_token("mask", token("mask"), header);
  describe_other_ends(checkpoint, vocabulary, end, header);
  header.set_flag("tokenizer.ggml.add_bos_token", frame.first.has_value());
  header.set_flag("tokenizer.ggml.add_eos_token", frame.last.has_value());
  header.set_flag("tokenizer.ggml.clean_spaces", false);
  describe_chat_template(checkpoint, header);
}

}  // namespace pipit::importing

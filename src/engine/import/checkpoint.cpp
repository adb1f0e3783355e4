#include "engine/import/checkpoint.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "engine/import/safetensors.h"

namespace pipit::importing {
namespace {

constexpr uint64_t kMaxTokenizerBytes = 64 << 20;
constexpr uint64_t kMaxSettingsBytes = 2 << 20;
constexpr int kMaxDimension = 1 << 24;

constexpr const char* kWeights = "model.safetensors";
constexpr const char* kShardIndex = "model.safetensors.index.json";
constexpr const char* kOptionalFiles[] = {"tokenizer_config.json", "generation_config.json", "chat_template.jinja",
                                          "modules.json", "sentence_bert_config.json"};

uint64_t bytes_to_read(const std::string& name, uint64_t size) {
  if (name.ends_with(".safetensors")) return std::min(size, kMaxHeaderBytes);
  const uint64_t limit = name == "tokenizer.json" ? kMaxTokenizerBytes : kMaxSettingsBytes;
  if (size > limit) fail("limit", concat({name, " is over the limit of ", std::to_string(limit >> 20), " MiB."}));
  return size;
}

}  // namespace

void damaged(std::string_view fault) {
  fail("invalid-model", concat({"The checkpoint is damaged: ", fault, ". Save or download it again."}));
}

void unsupported(std::string_view feature) {
  fail("invalid-model", concat({"Pipit cannot import ", feature,
                                ". Name a GGUF file of this model, or make one with llama.cpp's converter."}));
}

std::vector<Wanted> Checkpoint::wanted() const {
  // The config comes alone, so that another architecture is refused before anything large is read.
  std::vector<std::string> names{"config.json"};
  if (bytes_.contains("config.json")) {
    if (!sizes_.contains("tokenizer.json")) unsupported("a checkpoint without tokenizer.json");
    names = weight_files();
    if (names.empty()) names.emplace_back(kShardIndex);
    names.emplace_back("tokenizer.json");
    if (!pooling_file().empty()) names.push_back(pooling_file());
    for (const char* name : kOptionalFiles) {
      if (sizes_.contains(name)) names.emplace_back(name);
    }
  }
  std::vector<Wanted> files;
  for (const std::string& name : names) {
    if (!bytes_.contains(name)) files.push_back({name, bytes_to_read(name, size(name))});
  }
  return files;
}

void Checkpoint::add(const std::string& name, std::string bytes) {
  if (name.ends_with(".json") && name != "tokenizer.json") {
    std::optional<Json> value = parse_json(bytes);
    if (!value) damaged(concat({name, " is not valid JSON"}));
    settings_[name] = std::move(*value);
  }
  bytes_[name] = std::move(bytes);
}

const std::string& Checkpoint::bytes(const std::string& name) const {
  static const std::string absent;
  const auto found = bytes_.find(name);
  return found == bytes_.end() ? absent : found->second;
}

const Json& Checkpoint::settings(const std::string& name) const {
  static const Json absent;
  const auto found = settings_.find(name);
  return found == settings_.end() ? absent : found->second;
}

uint64_t Checkpoint::size(const std::string& name) const {
  const auto found = sizes_.find(name);
  if (found == sizes_.end()) damaged(concat({name, " is missing"}));
  return found->second;
}

std::vector<std::string> Checkpoint::weight_files() const {
  if (sizes_.contains(kWeights)) return {kWeights};
  if (!sizes_.contains(kShardIndex)) unsupported("a checkpoint without model.safetensors or its shards");
  std::set<std::string> shards;
  for (const Json& shard : member(settings(kShardIndex), "weight_map")) {
    if (shard.is_string()) shards.insert(shard.get_ref<const std::string&>());
  }
  return {shards.begin(), shards.end()};
}

std::string Checkpoint::pooling_file() const {
  for (const Json& module : settings("modules.json")) {
    if (text_of(module, "type").ends_with(".Pooling")) return concat({text_of(module, "path"), "/config.json"});
  }
  return {};
}

int dimension(const Json& config, std::string_view key, int fallback) {
  const double value = number_of(config, key, fallback);
  if (value < 1 || value > kMaxDimension || value != static_cast<int>(value)) {
    damaged(concat({"its settings lack a valid \"", key, "\""}));
  }
  return static_cast<int>(value);
}

}  // namespace pipit::importing

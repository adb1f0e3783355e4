#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace pipit::importing {

/// Refuses a checkpoint that is damaged or incomplete. `fault` continues "The checkpoint is damaged: ".
[[noreturn]] void damaged(std::string_view fault);
/// Refuses a sound checkpoint that would come out wrong. `feature` continues "Pipit cannot import ".
[[noreturn]] void unsupported(std::string_view feature);

/// A file to read, and how much of its start.
struct Wanted {
  std::string name;
  uint64_t bytes = 0;
};

/// A folder as transformers saves it. It holds the settings and the tokenizer, and only the start of each weights file.
class Checkpoint {
 public:
  explicit Checkpoint(std::map<std::string, uint64_t> sizes) : sizes_(std::move(sizes)) {}

  /// What to `add` next. One file can name others, so ask until nothing is left.
  std::vector<Wanted> wanted() const;
  void add(const std::string& name, std::string bytes);

  /// Empty when there is no such file.
  const std::string& bytes(const std::string& name) const;
  /// Null when there is no such file.
  const Json& settings(const std::string& name) const;
  const Json& config() const { return settings("config.json"); }
  /// The settings of a sentence-transformers pooling module, or null.
  const Json& pooling() const { return settings(pooling_file()); }
  std::vector<std::string> weight_files() const;
  uint64_t size(const std::string& name) const;

 private:
  std::string pooling_file() const;

  std::map<std::string, uint64_t> sizes_;
  std::map<std::string, std::string> bytes_;
  std::map<std::string, Json> settings_;
};

/// A size from config.json, which must be a positive whole number. It is required unless `fallback` is given.
int dimension(const Json& config, std::string_view key, int fallback = 0);

}  // namespace pipit::importing

#include "coding/secret_files.h"

#include "base/error.h"
#include "base/text.h"
#include "coding/bytes.h"
#include "coding/encodings.h"
#include "coding/project.h"

namespace pipit::coding {
namespace {

/// A larger file is data, whatever its name.
constexpr size_t kMaxSecretBytes = 1U << 20U;
constexpr size_t kMaxIgnoredSettings = 200;
constexpr std::string_view kSettingsExtensions = "json|yaml|yml|toml|ini|cfg|conf|properties|txt|py|js|ts|sh|tfvars";

std::vector<std::string> secret_patterns(given::CodingInput options) {
  const auto [name, given] = options.secrets();
  std::vector<std::string> patterns = texts_of(options.json(), name);
  if (!given.is_null() && (!given.is_array() || patterns.size() != given.size())) {
    fail("invalid-option", R"(secrets must be an array of patterns, such as ["*.secret"].)");
  }
  for (const std::string& pattern : patterns) {
    if (pattern.find_first_of("[{!\\") == std::string::npos) continue;
    fail("invalid-option", concat({"The secret pattern ", pattern, " may use only *, ? and /. Give each name apart."}));
  }
  return patterns;
}

bool may_hold_settings(std::string_view path) {
  const std::string_view extension = extension_of(path);
  return !is_skipped(path) && !file_name(path).contains("lock") &&
         (extension.empty() || is_listed(kSettingsExtensions, extension));
}

}  // namespace

SecretFiles::SecretFiles(Host& host, given::CodingInput options) : host_(host), names_(secret_patterns(options)) {}

bool SecretFiles::covers(std::string_view path) const {
  for (std::string_view rest = path; !aliases_.empty() && !rest.empty(); rest = folder_of(rest)) {
    if (aliases_.contains(rest)) return true;
  }
  return names_.covers(path);
}

Task<> SecretFiles::survey() {
  if (std::exchange(surveyed_, true)) co_return {};
  const auto found = co_await host_.perform(effects::Survey{foreign_folders()});
  secret_paths_.clear();
  ignored_settings_.clear();
  Names linked;
  for (const std::string* paths : {&found->files(), &found->ignored(), &found->links()}) {
    for (const std::string_view path : split_paths(*paths)) {
      if (names_.covers(path)) co_await follow(std::string(path), linked);
    }
  }
  for (const std::string_view path : split_paths(found->above())) {
    if (names_.covers(file_name(path))) secret_paths_.emplace_back(path);
  }
  for (const std::string_view path : split_paths(found->ignored())) {
    ignored_.insert(std::string(path));
    if (ignored_settings_.size() < kMaxIgnoredSettings && may_hold_settings(path)) ignored_settings_.emplace_back(path);
  }
  if (linked.empty()) co_return {};
  // Nothing leads from a file to its other hard links, so every file has to be looked at.
  const std::vector<std::string_view> files = split_paths(found->files());
  const auto stats = co_await host_.perform(effects::Stats{std::vector<std::string>(files.begin(), files.end())});
  for (size_t i = 0; i < files.size(); ++i) {
    if (linked.contains((*stats)[i].shared_id())) aliases_.insert(std::string(files[i]));
  }
  co_return {};
}

Task<> SecretFiles::follow(std::string path, Names& linked) {
  const auto place = co_await host_.attempt(effects::Locate{path});
  if (const std::string& real = place->path(); !real.empty() && real != path) aliases_.insert(real);
  if (const std::string& id = place->shared_id(); !id.empty()) linked.insert(id);
  secret_paths_.push_back(std::move(path));
  co_return {};
}

Task<const SecretValues*> SecretFiles::values() {
  co_await survey();
  if (std::exchange(learnt_, true)) co_return &values_;
  for (const bool is_secret : {true, false}) {
    for (const std::string& path : is_secret ? secret_paths_ : ignored_settings_) {
      const auto read = co_await host_.attempt(effects::ReadFile{.path = path, .max_bytes = kMaxSecretBytes});
      const std::string bytes = from_byte_string(read->text());
      const bool says_so = contains_any(to_lower(path), "secret|credential|token|password");
      // Windows PowerShell writes UTF-16, and dotenv takes any line end.
      const std::string text = replace_all(is_utf16(bytes) ? from_utf16(bytes) : plain_text(bytes), "\r", "\n");
      if (!is_binary(text)) values_.learn(text, is_secret || says_so);
    }
  }
  co_return &values_;
}

Task<Json> find_secrets(Host& host, Json input) {
  SecretFiles secrets(host, given::CodingInput{input});
  co_await secrets.survey();
  std::vector<std::string> paths = given::SecretsInput(input).paths();
  std::erase_if(paths, [&](const std::string& path) { return !secrets.covers(path); });
  co_return text_array(paths);
}

}  // namespace pipit::coding

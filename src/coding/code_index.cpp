#include "coding/code_index.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "coding/storage.h"
#include "coding/words.h"
#include "effects/coding_output.h"
#include "language/nearest.h"
#include "language/vectors.h"

namespace pipit::coding {
namespace {

constexpr size_t kChunkBytes = 800;
constexpr size_t kMaxIndexedBytes = 256U << 10U;
constexpr size_t kHits = 5;
/// Files are spread over this many documents, so that one edit rewrites a small part of the index.
constexpr size_t kShards = 32;
constexpr std::string_view kManifest = "index";

// A vector is stored as text, one printable character for each component, which costs JSON nothing.
constexpr int kZero = 'P';
constexpr int kLevels = 45;

std::string quantise(const Json& vector) {
  double largest = 1e-12;
  for (const Json& x : vector) largest = std::max(largest, x.is_number() ? std::abs(x.get<double>()) : HUGE_VAL);
  if (vector.empty() || largest == HUGE_VAL) fail("embedder-failed", "The embedder must give finite numbers.");
  std::string text;
  for (const Json& x : vector) text += static_cast<char>(kZero + std::lround(x.get<double>() / largest * kLevels));
  return text;
}

/// A stored vector that is damaged may have any size.
Direction direction_in(std::string_view quantised, size_t size) {
  std::vector<float> vector(size);
  for (size_t i = 0; i < std::min(size, quantised.size()); ++i) vector[i] = static_cast<float>(quantised[i] - kZero);
  return direction_of(vector);
}

Task<std::vector<std::string>> embed(Host& host, std::vector<std::string> texts) {
  const Json vectors = (co_await host.perform(effects::Embed{texts})).value;
  if (vectors.size() != texts.size()) fail("embedder-failed", "The embedder must give one vector for each text.");
  std::vector<std::string> quantised;
  for (const Json& vector : vectors) quantised.push_back(quantise(vector));
  co_return quantised;
}

std::string shard_key(size_t shard) { return "index-" + std::to_string(shard); }
size_t shard_of(std::string_view path) { return leading_number(tail(fingerprint(path), 6)) % kShards; }

Host::Waiting store_part(Host& host, std::string_view key, given::CodingInput options, Json files) {
  Object part;
  part.set("project", options.project()).set("embedder", options.embedder());
  return store_document(host, key, part.set("files", std::move(files)));
}

/// A shard's `{path, version, fingerprint, vectors}` for each file. One that is damaged, or another's, holds none.
Task<Json> load_shard(Host& host, given::CodingInput options, size_t shard) {
  Outcome stored = co_await load_document(host, shard_key(shard));
  if (stored.code() == "store-damaged") co_return Json();
  Json part = stored.take();
  const bool is_ours = text_of(part, "project") == options.project() && text_of(part, "embedder") == options.embedder();
  co_return is_ours&& member(part, "files").is_array() ? std::move(part["files"]) : Json();
}

bool is_worth_indexing(std::string_view path) {
  return !is_listed("lock|map|svg|csv|log", extension_of(path)) && !contains_any(file_name(path), ".min.|-lock.");
}

/// Brings the index up to date, a shard at a time.
class Indexer {
 public:
  Indexer(Host& host, given::CodingInput options) : project_(host, options), options_(options), shards_(kShards) {}

  Task<Json> run() {
    const Result<std::vector<std::string>> files = co_await project_.files();
    if (!files) fail("workspace-failed", files.failure().message);
    for (const std::string& path : *files) {
      if (is_worth_indexing(path)) shards_[shard_of(path)].paths.push_back(path);
    }
    for (size_t i = 0; i < kShards; ++i) co_await survey(i);
    report();
    size_t indexed = 0;
    size_t chunks = 0;
    for (size_t i = 0; i < kShards; ++i) {
      Shard& shard = shards_[i];
      for (const size_t stale : shard.stale) co_await refresh(shard.files[stale]);
      for (const Json& file : shard.files) {
        indexed += member(file, "vectors").empty() ? 0 : 1;
        chunks += member(file, "vectors").size();
      }
      if (shard.differs) (co_await store_part(project_.host, shard_key(i), options_, std::move(shard.files))).take();
    }
    (co_await store_part(project_.host, kManifest, options_, Json())).take();
    co_return results::IndexResult{.files = indexed, .chunks = chunks, .embedded = embedded_};
  }

 private:
  struct Shard {
    std::vector<std::string> paths;
    Json files;
    /// Which of the files must be read again.
    std::vector<size_t> stale;
    bool differs = false;
  };

  Task<> survey(size_t index) {
    Shard& shard = shards_[index];
    Json stored = co_await load_shard(project_.host, options_, index);
    std::map<std::string, size_t> positions;
    for (size_t i = 0; i < stored.size(); ++i) positions[text_of(stored[i], "path")] = i;
    const auto stats = co_await project_.host.perform(effects::Stats{shard.paths});
    for (size_t i = 0; i < shard.paths.size(); ++i) {
      const given::Stat stat = (*stats)[i];
      if (stat.size() > kMaxIndexedBytes) continue;
      const auto known = positions.find(shard.paths[i]);
      Json file =
          known == positions.end() ? Object().set("path", shard.paths[i]).take() : std::move(stored[known->second]);
      if (text_of(file, "version").empty() || text_of(file, "version") != stat.version())
        shard.stale.push_back(shard.files.size());
      file["version"] = stat.version();
      shard.files.push_back(std::move(file));
    }
    shard.differs = !shard.stale.empty() || shard.files.size() != stored.size();
    total_ += shard.stale.size();
    co_return {};
  }

  Task<> refresh(Json& entry) {
    const Result<File> file = co_await project_.read(text_of(entry, "path"));
    const std::string text = file ? plain_text(file->bytes) : "";
    if (const std::string now = fingerprint(text); now != text_of(entry, "fingerprint")) {
      const Lines lines = lines_of(text);
      std::vector<std::string> texts;
      for (const Chunk& chunk : chunks_of(lines)) {
        texts.push_back(
            concat({file->path, "\n", head(text_of_lines(lines, chunk.start, chunk.end), 2 * kChunkBytes)}));
      }
      embedded_ += texts.empty() ? 0 : 1;
      if (!texts.empty()) texts = co_await embed(project_.host, std::move(texts));
      entry["vectors"] = text_array(texts);
      entry["fingerprint"] = now;
    }
    ++done_;
    report();
    co_return {};
  }

  void report() { project_.host.emit(events::IndexProgress{.done = done_, .total = total_}); }

  Project project_;
  given::CodingInput options_;
  std::vector<Shard> shards_;
  size_t done_ = 0;
  size_t total_ = 0;
  size_t embedded_ = 0;
};

struct Candidate {
  std::string path;
  std::string fingerprint;
  size_t chunk;
  float cosine;
};

}  // namespace

std::vector<Chunk> chunks_of(const Lines& lines) {
  constexpr size_t kLeastBytes = 120;
  std::vector<Chunk> chunks;
  size_t bytes = 0;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (trim(lines[i]).empty()) continue;
    const bool follows_gap = !chunks.empty() && chunks.back().end < i;
    const size_t enough = indentation(lines[i]).empty() ? kLeastBytes : kChunkBytes / 2;
    if (chunks.empty() || bytes + lines[i].size() > kChunkBytes || (follows_gap && bytes >= enough)) {
      chunks.push_back({i, i});
      bytes = 0;
    }
    chunks.back().end = i + 1;
    bytes += lines[i].size() + 1;
  }
  return chunks;
}

Task<Result<std::vector<Passage>>> search_index(Project& project, given::CodingInput options, std::string query) {
  if (trim(query).empty()) co_return Failure{"Say what to look for."};
  const std::string embedded = (co_await embed(project.host, std::vector<std::string>(1, query))).front();
  const Direction wanted = direction_in(embedded, embedded.size());
  // Some of the best may have been deleted, or made secret, since.
  constexpr size_t kKept = 4 * kHits;
  std::vector<Candidate> best;
  for (size_t shard = 0; shard < kShards; ++shard) {
    const Json files = co_await load_shard(project.host, options, shard);
    for (const Json& file : files) {
      size_t chunk = 0;
      for (const std::string& vector : texts_of(file, "vectors")) {
        const float closeness = cosine(wanted, direction_in(vector, wanted.size()));
        keep_best(best, {text_of(file, "path"), text_of(file, "fingerprint"), chunk++, closeness}, kKept);
      }
    }
  }
  std::vector<Passage> hits;
  for (const Candidate& candidate : best) {
    if (hits.size() == kHits) break;
    const Result<File> file = co_await project.read(candidate.path);
    const std::string text = file ? plain_text(file->bytes) : "";
    const Lines lines = lines_of(text);
    const std::vector<Chunk> chunks = chunks_of(lines);
    if (candidate.chunk >= chunks.size()) continue;
    const Chunk& chunk = chunks[candidate.chunk];
    hits.push_back({candidate.path, chunk, abbreviate(text_of_lines(lines, chunk.start, chunk.end), 2 * kChunkBytes),
                    fingerprint(text) != candidate.fingerprint});
  }
  co_return hits;
}

std::string describe(const std::vector<Passage>& hits) {
  std::vector<std::string> parts;
  parts.reserve(hits.size());
  for (const Passage& hit : hits) {
    parts.push_back(concat({hit.path, ":", std::to_string(hit.chunk.start + 1), "-", std::to_string(hit.chunk.end),
                            hit.stale ? " (changed since it was indexed)\n" : "\n", hit.text}));
  }
  return parts.empty() ? "No results." : join(parts, "\n");
}

Task<Json> build_index(Host& host, Json input) {
  Outcome manifest = co_await load_document(host, std::string(kManifest));
  if (manifest.code() != "store-damaged") manifest.take();
  co_return co_await Indexer(host, given::CodingInput(input)).run();
}

Task<Json> index_state(Host& host, Json input) {
  const Outcome manifest = co_await load_document(host, std::string(kManifest));
  if (manifest.value.is_null()) co_return "none";
  const given::IndexStateInput owner(input);
  if (text_of(manifest.value, "project") != owner.project()) co_return "other-folder";
  co_return text_of(manifest.value, "embedder") == owner.embedder() ? "ready" : "other-embedder";
}

}  // namespace pipit::coding

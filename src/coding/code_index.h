#pragma once

#include <string>
#include <vector>

#include "coding/bytes.h"
#include "coding/project.h"

namespace pipit::coding {

// The index holds a vector for each chunk of each text file. The options `project` and `embedder` say whose it is.
// Unlike a memory's store, it is a cache: a search reads it a shard at a time and keeps none of it,
// and a damaged shard is embedded again.

/// Lines of a file, counted from zero, up to but not including `end`.
struct Chunk {
  size_t start;
  size_t end;
};

/// Cuts a file into pieces that an embedder reads whole, between definitions where it can.
std::vector<Chunk> chunks_of(const Lines& lines);

struct Passage {
  std::string path;
  Chunk chunk;
  std::string text;
  /// The file has changed since it was indexed.
  bool stale;
};

/// The chunks nearest in meaning, as the files now have them.
Task<Result<std::vector<Passage>>> search_index(Project& project, given::CodingInput options, std::string query);
/// What `search_code` says.
std::string describe(const std::vector<Passage>& hits);

// Programs.

/// Embeds the files that are new or changed. What it has saved survives an abort. Returns an `IndexResult`.
Task<Json> build_index(Host& host, Json input);
/// Returns an `IndexState`.
Task<Json> index_state(Host& host, Json input);

}  // namespace pipit::coding

#pragma once

#include <memory>
#include <vector>

#include "language/nearest.h"
#include "language/vectors.h"
#include "memory/bytes.h"

namespace pipit::memory {

struct Hit {
  uint32_t id;
  float cosine;
};

/// Finds the nearest directions with hnswlib. Ids count up from zero. The graph can be saved node by node, so a store
/// appends only the links that an addition changed, and opening it compares no vectors.
class Index {
 public:
  explicit Index(size_t dimensions);
  ~Index();

  size_t dimensions() const;
  size_t size() const;
  DirectionView direction(uint32_t id) const;

  /// Adds a node. Returns the ids whose links changed, its own included.
  std::vector<uint32_t> add(DirectionView direction);
  /// A removed node is never found again, but still guides searches.
  void remove(uint32_t id);
  /// The best first.
  std::vector<Hit> nearest(DirectionView query, size_t count) const;

  void write_node(uint32_t id, Writer& out) const;
  /// Adds the node with no links: `read_links` gives them.
  void read_node(Reader& in);
  void write_links(uint32_t id, Writer& out) const;
  void read_links(uint32_t id, Reader& in);

 private:
  struct Graph;

  void make_room();
  std::vector<Hit> scan(DirectionView query, size_t count) const;

  std::unique_ptr<Graph> graph_;
};

}  // namespace pipit::memory

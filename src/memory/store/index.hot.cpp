#include "memory/store/index.h"

#include <algorithm>
#include <cstring>
#include <iosfwd>
#include <new>

namespace pipit::memory {

/// Swallows hnswlib's warnings. Its own choice, std::cerr, would bring streams and locales into the module.
struct Silence {
  Silence operator<<(const char* /*text*/) const { return {}; }
  Silence operator<<(std::ostream& (* /*manipulator*/)(std::ostream&)) const { return {}; }
};

}  // namespace pipit::memory

#define HNSWLIB_ERR_OVERRIDE pipit::memory::Silence()
#define NO_MANUAL_VECTORIZATION
#include <hnswlib/hnswlib.h>

// This one is virtual, so it would be linked, with file streams, although nothing calls it.
template <>
void hnswlib::HierarchicalNSW<float>::saveIndex(const std::string& /*location*/) {}

namespace pipit::memory {
namespace {

constexpr size_t kLinks = 16;
constexpr size_t kBuildBreadth = 100;
constexpr size_t kSearchBreadth = 96;
constexpr size_t kFirstCapacity = 64;
constexpr int kMaxLevel = 32;
/// Up to here, comparing with every node is exact and about as fast.
constexpr size_t kScanLimit = 1024;

class Space final : public hnswlib::SpaceInterface<float> {
 public:
  explicit Space(size_t size) : dimensions(size) {}

  // Rounded up, so that the links after each vector stay aligned.
  size_t get_data_size() override { return (dimensions * sizeof(int16_t) + 7) / 8 * 8; }
  hnswlib::DISTFUNC<float> get_dist_func() override { return distance; }
  void* get_dist_func_param() override { return &dimensions; }

  size_t dimensions;

 private:
  static float distance(const void* a, const void* b, const void* size) {
    const size_t count = *static_cast<const size_t*>(size);
    return 1 - cosine({static_cast<const int16_t*>(a), count}, {static_cast<const int16_t*>(b), count});
  }
};

}  // namespace

struct Index::Graph {
  explicit Graph(size_t dimensions) : space(dimensions), hnsw(&space, kFirstCapacity, kLinks, kBuildBreadth) {
    hnsw.setEf(kSearchBreadth);
  }

  std::span<uint32_t> links(uint32_t id, int level) const {
    hnswlib::linklistsizeint* list = hnsw.get_linklist_at_level(id, level);
    return {list + 1, hnsw.getListCount(list)};
  }

  Space space;
  hnswlib::HierarchicalNSW<float> hnsw;
};

Index::Index(size_t dimensions) : graph_(std::make_unique<Graph>(dimensions)) {}
Index::~Index() = default;

size_t Index::dimensions() const { return graph_->space.dimensions; }
size_t Index::size() const { return graph_->hnsw.cur_element_count; }

DirectionView Index::direction(uint32_t id) const {
  return {reinterpret_cast<const int16_t*>(graph_->hnsw.getDataByInternalId(id)), dimensions()};
}

void Index::make_room() try {
  if (size() == graph_->hnsw.max_elements_) graph_->hnsw.resizeIndex(size() + size() / 2);
} catch (const std::runtime_error&) {
  throw std::bad_alloc();
}

std::vector<uint32_t> Index::add(DirectionView direction) {
  make_room();
  auto& hnsw = graph_->hnsw;
  const auto id = static_cast<uint32_t>(size());
  // Seeded by the id: processes that each add one node would otherwise all draw the same level.
  hnsw.level_generator_.seed(static_cast<uint32_t>(hash_bytes({}, id)));
  Direction padded(direction.begin(), direction.end());
  padded.resize(hnsw.data_size_ / sizeof(int16_t));
  hnsw.addPoint(padded.data(), id, -1);

  std::vector<uint32_t> changed = {id};
  for (int level = 0; level <= hnsw.element_levels_[id]; ++level) {
    for (const uint32_t neighbour : graph_->links(id, level)) changed.push_back(neighbour);
  }
  return changed;
}

void Index::remove(uint32_t id) { graph_->hnsw.markDeletedInternal(id); }

std::vector<Hit> Index::scan(DirectionView query, size_t count) const {
  std::vector<Hit> hits;
  for (uint32_t id = 0; id < size(); ++id) {
    if (!graph_->hnsw.isMarkedDeleted(id)) keep_best(hits, {id, cosine(query, direction(id))}, count);
  }
  return hits;
}

std::vector<Hit> Index::nearest(DirectionView query, size_t count) const {
  if (size() <= kScanLimit) return scan(query, count);
  auto found = graph_->hnsw.searchKnn(query.data(), count);
  std::vector<Hit> hits(found.size());
  for (; !found.empty(); found.pop()) {
    hits[found.size() - 1] = {static_cast<uint32_t>(found.top().second), 1 - found.top().first};
  }
  return hits;
}

void Index::write_node(uint32_t id, Writer& out) const {
  out.put(static_cast<uint8_t>(graph_->hnsw.element_levels_[id]));
  out.raw(direction(id).data(), direction(id).size_bytes());
}

void Index::read_node(Reader& in) {
  const int level = in.get<uint8_t>();
  if (level > kMaxLevel) damaged("a node of the index is too high");
  make_room();
  auto& hnsw = graph_->hnsw;
  const auto id = static_cast<uint32_t>(size());
  std::memset(hnsw.get_linklist0(id), 0, hnsw.size_data_per_element_);
  in.raw(hnsw.getDataByInternalId(id), dimensions() * sizeof(int16_t));
  hnsw.setExternalLabel(id, id);
  if (level > 0) {
    hnsw.linkLists_[id] = static_cast<char*>(std::calloc(level, hnsw.size_links_per_element_));
    if (hnsw.linkLists_[id] == nullptr) throw std::bad_alloc();
  }
  hnsw.element_levels_[id] = level;
  ++hnsw.cur_element_count;
  if (level > hnsw.maxlevel_) {
    hnsw.maxlevel_ = level;
    hnsw.enterpoint_node_ = id;
  }
}

void Index::write_links(uint32_t id, Writer& out) const {
  for (int level = 0; level <= graph_->hnsw.element_levels_[id]; ++level) {
    const std::span<uint32_t> links = graph_->links(id, level);
    out.put(static_cast<uint8_t>(links.size()));
    out.raw(links.data(), links.size_bytes());
  }
}

void Index::read_links(uint32_t id, Reader& in) {
  auto& hnsw = graph_->hnsw;
  for (int level = 0; level <= hnsw.element_levels_[id]; ++level) {
    const auto count = in.get<uint8_t>();
    if (count > (level == 0 ? hnsw.maxM0_ : hnsw.maxM_)) damaged("a node of the index has too many links");
    hnsw.setListCount(hnsw.get_linklist_at_level(id, level), count);
    const std::span<uint32_t> links = graph_->links(id, level);
    in.raw(links.data(), links.size_bytes());
    for (const uint32_t link : links) {
      if (link >= size() || hnsw.element_levels_[link] < level) damaged("a link of the index leads nowhere");
    }
  }
}

}  // namespace pipit::memory

// hnswlib as it comes, on floats, with the links and breadths that Pipit uses. Standard input has the examples'
// vectors, then the queries'. Prints each query's exact five nearest, then the seconds to build, and to search once,
// and recall.
#include <hnswlib/hnswlib.h>

#include <cstdio>
#include <ctime>
#include <set>

namespace {

constexpr size_t kNearest = 5;

double seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // namespace

int main(int /*count*/, char** arguments) {
  const size_t examples = std::stoul(arguments[1]);
  const size_t queries = std::stoul(arguments[2]);
  const size_t dimensions = std::stoul(arguments[3]);
  std::vector<float> vectors((examples + queries) * dimensions);
  if (std::fread(vectors.data(), sizeof(float), vectors.size(), stdin) != vectors.size()) return 1;
  const auto query = [&](size_t i) { return &vectors[(examples + i) * dimensions]; };

  hnswlib::InnerProductSpace space(dimensions);
  hnswlib::HierarchicalNSW<float> index(&space, examples, 16, 100);
  index.setEf(96);
  const double start = seconds();
  for (size_t i = 0; i < examples; ++i) index.addPoint(&vectors[i * dimensions], i);
  const double built = seconds();
  std::vector<std::vector<std::pair<float, size_t>>> found(queries);
  for (size_t i = 0; i < queries; ++i) found[i] = index.searchKnnCloserFirst(query(i), kNearest);
  const double searched = seconds();

  hnswlib::BruteforceSearch<float> exact(&space, examples);
  for (size_t i = 0; i < examples; ++i) exact.addPoint(&vectors[i * dimensions], i);
  size_t right = 0;
  for (size_t i = 0; i < queries; ++i) {
    std::set<size_t> truth;
    for (const auto& [distance, id] : exact.searchKnnCloserFirst(query(i), kNearest)) truth.insert(id);
    for (const size_t id : truth) std::printf("%zu ", id);
    std::printf("\n");
    for (const auto& [distance, id] : found[i]) right += truth.count(id);
  }
  std::printf("%g %g %g\n", built - start, (searched - built) / queries, 1.0 * right / queries / kNearest);
}

#include "engine/import/safetensors.h"

#include <algorithm>
#include <cstring>

#include "base/text.h"
#include "engine/import/checkpoint.h"

namespace pipit::importing {
namespace {

std::vector<int64_t> counts_of(const Json& entry, std::string_view key, const std::string& tensor) {
  std::vector<int64_t> counts;
  for (const Json& count : member(entry, key)) {
    if (!count.is_number_unsigned() || count.get<int64_t>() < 0) damaged(concat({tensor, " has a bad ", key}));
    counts.push_back(count.get<int64_t>());
  }
  return counts;
}

StoredTensor read_entry(const std::string& name, const Json& entry, uint64_t data_start) {
  const std::vector<int64_t> range = counts_of(entry, "data_offsets", name);
  if (range.size() != 2 || range[0] > range[1]) damaged(concat({name, " has a bad data_offsets"}));
  return {name, text_of(entry, "dtype"), counts_of(entry, "shape", name), data_start + range[0],
          static_cast<uint64_t>(range[1] - range[0])};
}

}  // namespace

std::vector<StoredTensor> read_safetensors(const std::string& name, std::string_view start, uint64_t file_size) {
  if (start.starts_with("version https://git-lfs")) damaged(concat({name, " is a Git LFS pointer, not the weights"}));
  // The file opens with the length of its JSON header, as a little-endian number.
  uint64_t length = 0;
  std::optional<Json> header;
  if (start.size() >= sizeof length) {
    std::memcpy(&length, start.data(), sizeof length);
    if (length <= start.size() - sizeof length) header = parse_json(start.substr(sizeof length, length));
  }
  if (!header || !header->is_object())
    damaged(concat({name, " does not open with a safetensors header of up to 1 MiB"}));

  uint64_t end = sizeof length + length;
  std::vector<StoredTensor> tensors;
  for (const auto& [key, entry] : header->get_ref<const Json::object_t&>()) {
    if (key != "__metadata__") tensors.push_back(read_entry(key, entry, end));
  }
  std::ranges::sort(tensors, {}, [](const StoredTensor& tensor) { return std::pair(tensor.offset, tensor.bytes); });
  for (const StoredTensor& tensor : tensors) {
    if (tensor.offset != end) damaged(concat({tensor.name, " does not start where the tensor before it ends"}));
    end += tensor.bytes;
  }
  if (end != file_size) {
    damaged(concat({name, " has ", std::to_string(file_size), " bytes where its header says ", std::to_string(end)}));
  }
  return tensors;
}

}  // namespace pipit::importing

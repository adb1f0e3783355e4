#include "memory/store/journal.h"

#include "base/error.h"
#include "base/text.h"
#include "memory/bytes.h"

namespace pipit::memory {
namespace {

constexpr std::string_view kMagic = "PIPIT-MEMORY";
constexpr uint32_t kVersion = 2;
/// A frame starts with its payload's size and checksum.
constexpr size_t kFrameStart = sizeof(uint32_t) + sizeof(uint64_t);

}  // namespace

Journal::Header Journal::read_header(std::string_view bytes) {
  if (bytes.empty()) return {};
  if (!bytes.starts_with(kMagic)) damaged("it does not begin as a memory store does");
  Reader in(bytes.substr(kMagic.size()));
  const auto version = in.get<uint32_t>();
  if (version > kVersion) {
    fail("store-too-new", concat({"it has format ", std::to_string(version),
                                  ", and this version of Pipit reads format ", std::to_string(kVersion)}));
  }
  const Header header = {in.get<uint64_t>(), in.get<uint64_t>()};
  const bool intact = in.get<uint64_t>() == hash_bytes(bytes.substr(0, kHeaderSize - sizeof(uint64_t)));
  if (!intact || header.end < kHeaderSize) damaged("its header fails its checksum");
  return header;
}

std::string Journal::write_header() const {
  Writer out;
  out.bytes = kMagic;
  out.put(kVersion);
  out.put(position_.generation);
  out.put(position_.end);
  out.put(hash_bytes(out.bytes));
  return out.bytes;
}

bool Journal::leads_to(const Header& header) const {
  return header.generation == position_.generation && header.end >= position_.end;
}

void Journal::restart(uint64_t generation) {
  position_ = {.generation = generation};
  unread_.clear();
}

void Journal::name_after(std::string_view payload) {
  position_.generation = hash_bytes(payload, position_.generation) | 1U;
}

void Journal::read(std::string_view piece, const std::function<void(std::string_view)>& on_payload) {
  unread_.append(piece);
  std::string_view rest = unread_;
  while (rest.size() >= kFrameStart) {
    Reader in(rest);
    const auto size = in.get<uint32_t>();
    const auto checksum = in.get<uint64_t>();
    if (size > rest.size() - kFrameStart) break;
    const std::string_view payload = in.take(size);
    if (hash_bytes(payload, position_.end) != checksum) {
      damaged(concat({"the part at byte ", std::to_string(position_.end), " fails its checksum"}));
    }
    on_payload(payload);
    position_.end += kFrameStart + size;
    rest.remove_prefix(kFrameStart + size);
  }
  unread_.erase(0, unread_.size() - rest.size());
}

std::string Journal::frame(std::string_view payload) {
  Writer out;
  out.count(payload.size());
  out.put(hash_bytes(payload, position_.end));
  out.bytes.append(payload);
  position_.end += out.bytes.size();
  return std::move(out.bytes);
}

}  // namespace pipit::memory

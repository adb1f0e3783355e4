#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace pipit::memory {

/// The outside of a stored memory: a header, then frames that each carry a checksum.
///
/// A save appends frames and then rewrites the header, which says where the saved frames end. So bytes past that end
/// are an unfinished save and mean nothing, while anything wrong before it is damage.
class Journal {
 public:
  static constexpr size_t kHeaderSize = 40;

  struct Header {
    /// Changes whenever the whole store is written anew. Zero when there is no store yet.
    uint64_t generation = 0;
    uint64_t end = kHeaderSize;
  };

  /// No bytes are an empty store. Throws "store-damaged" or "store-too-new".
  static Header read_header(std::string_view bytes);
  std::string write_header() const;

  /// How far this journal has read or written.
  const Header& position() const { return position_; }
  /// Whether a store with this header holds all that was read so far.
  bool leads_to(const Header& header) const;
  void restart(uint64_t generation);
  /// Folds a frame's payload into the generation, which then tells stores apart by what they hold.
  void name_after(std::string_view payload);

  /// Takes the store's next bytes, in pieces of any size, and passes on each whole frame's payload.
  void read(std::string_view piece, const std::function<void(std::string_view)>& on_payload);
  /// The frame to append for this payload.
  std::string frame(std::string_view payload);

 private:
  Header position_;
  std::string unread_;
};

}  // namespace pipit::memory

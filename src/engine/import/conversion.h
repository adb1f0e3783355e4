#pragma once

#include <ggml.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pipit::importing {

class Checkpoint;
class GgufHeader;
struct StoredTensor;
struct TensorRule;

/// How whole rows of a stored tensor become rows of a GGUF tensor.
struct RowFormat {
  ggml_type from = GGML_TYPE_F32;
  ggml_type to = GGML_TYPE_F32;
  int columns = 1;
  /// When not 0, the two halves of each run of this many rows are interleaved.
  int rotary_head = 0;
};

/// Fills `values` from a row that is stored as `type`.
void widen(ggml_type type, const char* stored, std::vector<float>& values);

/// Converts `rows`, which holds whole rows and whole heads, into `output`.
void convert_rows(const RowFormat& format, std::string_view rows, std::string& output);

/// A stretch of a weights file, of about a megabyte, that converts on its own.
struct Piece {
  size_t file = 0;
  size_t bytes = 0;
  /// False for the file's header and for tensors that inference does not use.
  bool kept = false;
  RowFormat format;
  /// The size of the GGUF tensor that this piece completes, or 0.
  uint64_t completes = 0;
};

/// A checkpoint as a GGUF file: `header()`, then each piece converted, in order. The pieces cover the weights files
/// from first byte to last. So nothing is held in memory, and work can stop and go on at any piece.
class Conversion {
 public:
  /// `quantization` is "Q8_0", "Q4_0" or "F16". Whatever cannot be imported is refused here, before any weight is read.
  Conversion(const Checkpoint& checkpoint, const std::string& name, std::string_view quantization);

  const std::string& header() const { return header_; }
  const std::vector<Piece>& pieces() const { return pieces_; }
  void convert(size_t piece, std::string_view bytes, std::string& output) const;

 private:
  void keep(size_t file, const StoredTensor& tensor, const TensorRule& rule, GgufHeader& header);
  void skip(size_t file, uint64_t bytes);

  ggml_type matrix_type_;
  std::string header_;
  std::vector<Piece> pieces_;
};

}  // namespace pipit::importing

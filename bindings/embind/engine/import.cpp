// The checkpoint importer. bindings/local/files/importer.ts is the other side.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "base/boundary.h"
#include "engine/import/checkpoint.h"
#include "engine/import/conversion.h"
#include "engine/import/family.h"
#include "engine/import/shrink.h"

namespace pipit::importing {
namespace {

using emscripten::val;

val view_of(const std::string& bytes) {
  return val(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const uint8_t*>(bytes.data())));
}

void copy_in(const val& array, std::string& bytes) {
  bytes.resize(array["length"].as<size_t>());
  view_of(bytes).call<void>("set", array);
}

std::map<std::string, uint64_t> sizes_of(const Json& files) {
  std::map<std::string, uint64_t> sizes;
  for (const Json& file : files) sizes[text_of(file, "name")] = static_cast<uint64_t>(number_of(file, "size"));
  return sizes;
}

class Importer {
 public:
  explicit Importer(const std::string& files) : checkpoint_(sizes_of(decode(files))) {}

  std::string wanted() const {
    return guarded([&] {
      Json files = Json::array();
      for (const Wanted& file : checkpoint_.wanted()) {
        files.push_back(Object().set("name", file.name).set("bytes", static_cast<size_t>(file.bytes)).take());
      }
      return files;
    });
  }

  std::string add(const std::string& name, const val& bytes) {
    return guarded([&] {
      copy_in(bytes, input_);
      checkpoint_.add(name, std::move(input_));
      if (name == "config.json") family_of(checkpoint_.config());
      return Json();
    });
  }

  /// Gives each weights file with the sizes of its pieces, and leaves the GGUF header in `output`.
  std::string plan(const std::string& name, const std::string& quantization) {
    return guarded([&] {
      conversion_.emplace(checkpoint_, name, quantization);
      output_ = conversion_->header();
      Json files = Json::array();
      for (const std::string& file : checkpoint_.weight_files()) {
        files.push_back(Object().set("name", file).set("pieces", Json::array()).take());
      }
      for (const Piece& piece : conversion_->pieces()) files[piece.file]["pieces"].push_back(piece.bytes);
      return files;
    });
  }

  std::string convert(size_t piece, const val& bytes) {
    return guarded([&] {
      copy_in(bytes, input_);
      conversion_.value().convert(piece, input_, output_);
      return Json();
    });
  }

  val output() const { return view_of(output_).call<val>("slice"); }

 private:
  Checkpoint checkpoint_;
  std::optional<Conversion> conversion_;
  std::string input_;
  std::string output_;
};

std::string gguf_size(const val& start) {
  return guarded([&] {
    std::string bytes;
    copy_in(start, bytes);
    return Json(complete_gguf_size(bytes));
  });
}

/// `receive` is given a view of the smaller file, which is good until it returns.
std::string shrink(const val& gguf, const std::string& own_text, const val& receive) {
  return guarded([&] {
    std::string bytes;
    copy_in(gguf, bytes);
    receive(view_of(shrink_embedder(bytes, own_text)));
    return Json();
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(import) {
  emscripten::class_<Importer>("Importer")
      .constructor<const std::string&>()
      .function("wanted", &Importer::wanted)
      .function("add", &Importer::add)
      .function("plan", &Importer::plan)
      .function("convert", &Importer::convert)
      .function("output", &Importer::output);
  emscripten::function("completeGgufSize", &gguf_size);
  emscripten::function("shrinkEmbedder", &shrink);
}

}  // namespace pipit::importing

// `MemoryCore` in bindings/memory/core.ts. Typed arrays arrive as strings of bytes.
#include "memory/memory.h"

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstring>

#include "base/boundary.h"
#include "base/machine.h"
#include "base/text.h"
#include "memory/store/examples.h"

namespace pipit::memory {
namespace {

using Bytes = std::string;

template <typename T>
std::vector<T> numbers_in(const Bytes& bytes) {
  std::vector<T> numbers(bytes.size() / sizeof(T));
  std::memcpy(numbers.data(), bytes.data(), numbers.size() * sizeof(T));
  return numbers;
}

Json encode_all(const std::vector<Entry>& entries) {
  Json examples = Json::array();
  for (const Entry& entry : entries) examples.push_back(encode(entry));
  return examples;
}

Json prepare(Memory& memory, std::vector<Entry> entries, bool is_alone = false) {
  const size_t given = entries.size();
  Json examples = Json::array();
  for (const Addition& addition : memory.prepare(std::move(entries), is_alone)) {
    examples.push_back(encode(addition.entry));
    examples.back()["isCorrection"] = addition.is_correction;
  }
  return Object().set("known", given - examples.size()).set("examples", examples);
}

/// An action that cannot be stored, such as one with a very long prompt, is no reason to fail the run that made it.
Json prepare_action(Memory& memory, const Json& action) {
  const Result<Entry> entry = read_example(action);
  return prepare(memory, entry ? std::vector{*entry} : std::vector<Entry>());
}

Json add(Memory& memory, const Json& examples, const Bytes& bytes, bool restoring) {
  const std::vector<float> vectors = numbers_in<float>(bytes);
  const size_t size = vectors.size() / examples.size();
  size_t counts[3] = {};
  std::vector<Entry> entries = read_examples(examples);
  for (size_t i = 0; i < entries.size(); ++i) {
    const std::span<const float> vector = std::span(vectors).subspan(i * size, size);
    if (restoring) {
      memory.restore(std::move(entries[i]), vector);
    } else {
      ++counts[static_cast<int>(memory.add({std::move(entries[i]), flag_of(examples[i], "isCorrection")}, vector))];
    }
  }
  return Object().set("added", counts[0]).set("replaced", counts[1]).set("skipped", counts[2]);
}

/// The memory that `note_values` works for. A program is a plain function, and an instance of the core has one memory.
Memory* noting = nullptr;

Task<Json> note_values(Host& host, Json input) {
  const Json& when = member(input, "clock");
  const values::Clock clock = {text_of(when, "now"), text_of(when, "timeZone")};
  const std::string& text = text_of(input, "text");
  const Words words = split_words(text, Sentence::kMaxWords);
  const std::string read = text.substr(0, words.empty() ? 0 : words.back().end);
  noting->note_values(text, co_await values::find_values(host, read, clock), clock, flag_of(input, "isDated"));
  co_return nullptr;
}

/// One instance of the core holds one memory.
class MemoryCore {
 public:
  explicit MemoryCore(std::string embedder) : memory_(std::move(embedder)) { noting = &memory_; }

  std::string call(const std::string& method, const std::string& input, const Bytes& bytes) {
    return guarded([&] { return dispatch(method, decode(input), bytes); });
  }

  /// The bytes that the last call left. The view is good until the next call.
  emscripten::val output() const {
    return emscripten::val(
        emscripten::typed_memory_view(output_.size(), reinterpret_cast<const uint8_t*>(output_.data())));
  }

 private:
  Json dispatch(std::string_view method, const Json& input, const Bytes& bytes) {
    if (method == "recall") return memory_.recall(input, numbers_in<float>(bytes));
    if (method == "noteValues") return machine_.emplace().start(note_values, input);
    if (method == "resume") return machine_ ? machine_->resume({input}) : Json();
    if (method == "queryTexts") return text_array(Memory::query_texts(as_text(input)));
    if (method == "size") return memory_.size();
    if (method == "list") return encode_all(memory_.entries());
    if (method == "prepare") return prepare(memory_, read_examples(member(input, "examples")), flag_of(input, "alone"));
    if (method == "prepareLines") return prepare(memory_, read_lines(bytes));
    if (method == "prepareAction") return prepare_action(memory_, input);
    if (method == "add" || method == "restore") return add(memory_, input, bytes, method == "restore");
    if (method == "remove") return memory_.remove(as_text(input));
    if (method == "staleTools") return text_array(memory_.stale_tools());
    if (method == "lessons") return encode_all(memory_.lessons(as_text(input)));
    if (method == "hasUnstudied") return memory_.has_unstudied();
    if (method == "toolTexts") return text_array(Catalogue::texts_for(read_tools(input)));
    if (method == "isForeign") return memory_.is_foreign();
    if (method == "isOffBase") return memory_.is_off_base();
    if (method == "rebase") return encode_all(memory_.rebase());
    if (method == "hasChanges") return memory_.has_changes();
    if (method == "unread") return unread(Journal::read_header(bytes));
    if (method == "beginSaving") return begin_saving(input);
    command(method, input, bytes);
    return nullptr;
  }

  void command(std::string_view method, const Json& input, const Bytes& bytes) {
    if (method == "noteTokens") note_tokens(input, bytes);
    if (method == "dropNotes") memory_.drop_notes();
    if (method == "study") output_ = memory_.study(read_examples(input));
    if (method == "setSkill") memory_.set_skill(as_text(input), bytes);
    if (method == "setTools") memory_.set_tools(read_tools(input), numbers_in<float>(bytes));
    if (method == "setBase") memory_.set_base(bytes);
    if (method == "clear") memory_.clear();
    if (method == "forget") memory_.forget();
    if (method == "beginReading") memory_.begin_reading(Journal::read_header(bytes));
    if (method == "read") memory_.read(bytes);
    if (method == "endReading") memory_.end_reading(Journal::read_header(bytes));
    if (method == "nextFrame") output_ = memory_.next_frame();
    if (method == "header") output_ = memory_.journal().write_header();
  }

  void note_tokens(const Json& input, const Bytes& bytes) {
    std::vector<uint32_t> spans;
    for (const Json& offset : items_of(member(input, "spans"))) spans.push_back(offset.get<uint32_t>());
    memory_.note_tokens(text_of(input, "text"), {spans, numbers_in<float>(bytes)});
  }

  Json unread(const Journal::Header& header) const {
    return Object()
        .set("start", static_cast<double>(memory_.read_start(header)))
        .set("end", static_cast<double>(header.end));
  }

  Json begin_saving(const Json& input) {
    const auto generation = static_cast<uint64_t>(number_of(input, "generation"));
    const bool rewrites = memory_.begin_saving(generation, flag_of(input, "whole"));
    return Object().set("rewrites", rewrites).set("start", static_cast<double>(memory_.journal().position().end));
  }

  Memory memory_;
  std::optional<Machine> machine_;
  Bytes output_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(memory) {
  emscripten::class_<MemoryCore>("MemoryCore")
      .constructor<std::string>()
      .function("call", &MemoryCore::call)
      .function("output", &MemoryCore::output);
}

}  // namespace pipit::memory

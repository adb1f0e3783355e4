// bindings/local/module.ts declares these classes. Strings are JSON, as src/base/boundary.h describes.
#include <emscripten/bind.h>

#include "base/boundary.h"
#include "engine/chat_model.h"
#include "engine/embedder.h"
#include "engine/reader.h"

namespace pipit::engine {
namespace {

using emscripten::val;

template <typename Number>
val view_of(std::span<Number> numbers) {
  return val(emscripten::typed_memory_view(numbers.size(), numbers.data()));
}

/// The view that `read` is given is valid only during the call.
ModelFile model_file(const val& file) {
  return {file["name"].as<std::string>(), static_cast<int64_t>(file["size"].as<double>()),
          [file](std::span<char> target, int64_t position) {
            const val view = view_of(std::span(reinterpret_cast<uint8_t*>(target.data()), target.size()));
            return file.call<int>("read", view, static_cast<double>(position));
          }};
}

Renderer renderer(const val& render) {
  return [render](const std::string& source, const Json& variables) -> Result<std::string> {
    const Json outcome = decode(render(source, dump(variables)).as<std::string>());
    if (member(outcome, "text").is_string()) return text_of(outcome, "text");
    return Failure{text_of(outcome, "error")};
  };
}

template <typename Number>
val copy_of(const std::vector<Number>& numbers) {
  const val view = view_of(std::span(numbers));
  return view.call<val>("slice");
}

/// For work that has no value.
std::string performed(const std::function<void()>& work) {
  return guarded([&] {
    work();
    return Json();
  });
}

class ChatBinding {
 public:
  std::string load(const val& file, const std::string& options, const val& render) {
    return guarded([&] { return model_.emplace(model_file(file), decode(options), renderer(render)).traits(); });
  }
  std::string tokenize(const std::string& text) {
    return guarded([&] { return model_->tokenize(decode(text).get<std::string>()); });
  }
  std::string start_generating(const std::string& request) {
    return performed([&] { model_->start_generating(decode(request)); });
  }
  std::string start_scoring(const std::string& request) {
    return performed([&] { model_->start_scoring(decode(request)); });
  }
  std::string missing_front(const std::string& request) {
    return guarded([&]() -> Json {
      return Object().set("tokens", model_->missing_front(decode(request))).set("layout", llama_version());
    });
  }
  /// Calls `write(bytes)`, with a view that is valid only during the call.
  std::string export_front(const val& write) {
    return performed([&] {
      std::vector<uint8_t> state = model_->export_front();
      if (!state.empty()) write(view_of(std::span(state)));
    });
  }
  /// Calls `fill(bytes)` likewise, which says whether it could. Gives whether the front is now cached.
  std::string import_front(size_t size, const val& fill) {
    return guarded([&]() -> Json {
      std::vector<uint8_t> state(size);
      return fill(view_of(std::span(state))).as<bool>() && model_->import_front(state);
    });
  }
  std::string step() {
    return guarded([&] { return model_->step(); });
  }

 private:
  std::optional<ChatModel> model_;
};

class EmbedderBinding {
 public:
  std::string load(const val& file, const std::string& options_text) {
    return guarded([&]() -> Json {
      const Json options = decode(options_text);
      model_.emplace(model_file(file), int_of(options, "maxTokens"), int_of(options, "threads", 1));
      return Object().set("dimensions", model_->dimensions()).set("maxTokens", model_->max_tokens());
    });
  }
  std::string tokenize(const std::string& text) {
    return guarded([&] { return Json(model_->tokenize(decode(text).get<std::string>())); });
  }
  std::string start(const std::string& request_text) {
    return performed([&] {
      const Json request = decode(request_text);
      model_->start(texts_of(request, "texts"), flag_of(request, "withTokens"));
    });
  }
  /// Calls `receive(vector, spans, tokenVectors)` for each of the next few texts.
  std::string step(const val& receive) {
    return performed([&] {
      for (const Embedding& embedding : model_->step()) {
        receive(copy_of(embedding.vector), copy_of(embedding.spans), copy_of(embedding.token_vectors));
      }
    });
  }
  std::string computes_probe(const std::string& probe, const std::string& direction) {
    return guarded([&]() -> Json {
      std::vector<float> numbers;
      for (const Json& number : decode(direction)) numbers.push_back(number.get<float>());
      return computes(*model_, decode(probe).get<std::string>(), numbers);
    });
  }
  std::string load_reader(const val& file, const std::string& name) {
    return performed([&] { reader_.emplace(*model_, model_file(file), name); });
  }
  std::string start_reading(const std::string& request) {
    return performed([&] { reader_->start(texts_of(decode(request), "texts")); });
  }
  std::string step_reading() {
    return guarded([&] { return reader_->step(); });
  }

 private:
  std::optional<Embedder> model_;
  std::optional<Reader> reader_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(models) {
  emscripten::class_<ChatBinding>("ChatModel")
      .constructor<>()
      .function("load", &ChatBinding::load)
      .function("tokenize", &ChatBinding::tokenize)
      .function("startGenerating", &ChatBinding::start_generating)
      .function("startScoring", &ChatBinding::start_scoring)
      .function("missingFront", &ChatBinding::missing_front)
      .function("exportFront", &ChatBinding::export_front)
      .function("importFront", &ChatBinding::import_front)
      .function("step", &ChatBinding::step);
  emscripten::class_<EmbedderBinding>("Embedder")
      .constructor<>()
      .function("load", &EmbedderBinding::load)
      .function("tokenize", &EmbedderBinding::tokenize)
      .function("start", &EmbedderBinding::start)
      .function("step", &EmbedderBinding::step)
      .function("computesProbe", &EmbedderBinding::computes_probe)
      .function("loadReader", &EmbedderBinding::load_reader)
      .function("startReading", &EmbedderBinding::start_reading)
      .function("stepReading", &EmbedderBinding::step_reading);
}

}  // namespace pipit::engine

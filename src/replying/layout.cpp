#include "replying/layout.h"

#include <algorithm>

#include "base/text.h"
#include "schema/values.h"

namespace pipit::replying {
namespace {

/// Of a list's items, or an object's members.
constexpr size_t kMostShown = 20;
constexpr size_t kMostLineBytes = 2000;

/// The member that an object is known by, or nothing.
std::string_view headline_of(const Json& object) {
  for (const std::string_view key : {"name", "title", "label"}) {
    if (!trim(text_of(object, key)).empty()) return key;
  }
  return {};
}

class Layout {
 public:
  Layout(const Voice& voice, std::string_view owner) : voice_(voice), owner_(owner) {}

  std::string line(const Json& value) const {
    if (value.is_primitive()) {
      const bool is_labelled = value.is_string() && !voice_.label(as_text(value), owner_).empty();
      return is_labelled ? voice_.label(as_text(value), owner_) : voice_.show(value);
    }
    const std::string_view headline = headline_of(value);
    const auto write = [&](std::string_view key, const Json& part) {
      // Beside a name, an id tells a person nothing.
      if (!headline.empty() && (key == headline || key == "id")) return std::string();
      const bool needs_brackets = part.is_structured() && !part.empty() && headline_of(part).empty();
      const std::string text = needs_brackets ? concat({"(", line(part), ")"}) : line(part);
      return key.empty() ? text : concat({voice_.name(key, owner_), ": ", text});
    };
    const std::string text = abbreviate(join_said(parts(value, write), ", "), kMostLineBytes);
    if (headline.empty()) return text.empty() ? voice_.say("none") : text;
    const std::string name = line(member(value, headline));
    return text.empty() ? name : concat({name, " (", text, ")"});
  }

  std::string lines(const Json& value, std::string_view bullet) const {
    const auto write = [&](std::string_view key, const Json& part) {
      if (key.empty()) return line(part);
      const std::string name = capitalised(voice_.name(key, owner_));
      const bool is_table = part.is_array() && !part.empty() && part.front().is_object();
      return is_table ? concat({name, ":\n", lines(part, "  - ")}) : concat({name, ": ", line(part)});
    };
    const std::string text = join_said(parts(value, write), concat({"\n", bullet}));
    return concat({bullet, text.empty() ? voice_.say("none") : text});
  }

 private:
  /// `write` is given each member that has a value with its key, and each item with none.
  template <typename Writer>
  std::vector<std::string> parts(const Json& value, const Writer& write) const {
    std::vector<std::string> written;
    size_t count = 0;
    for (const auto& [key, part] : members_of(value)) {
      if (!part.is_null() && ++count <= kMostShown) written.push_back(write(key, part));
    }
    for (const Json& item : items_of(value)) {
      if (++count <= kMostShown) written.push_back(write({}, item));
    }
    if (count > kMostShown) written.push_back(voice_.say("more", {{"count", std::to_string(count - kMostShown)}}));
    return written;
  }

  const Voice& voice_;
  std::string_view owner_;
};

}  // namespace

std::string lay_inline(const Voice& voice, const Json& value, std::string_view owner) {
  return Layout(voice, owner).line(value);
}

std::string lay_out(const Voice& voice, const Json& value, std::string_view owner) {
  return Layout(voice, owner).lines(value, "- ");
}

std::string join_said(std::vector<std::string> texts, std::string_view separator) {
  std::erase(texts, "");
  return join(texts, separator);
}

}  // namespace pipit::replying

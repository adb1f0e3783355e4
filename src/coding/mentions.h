#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pipit::coding {

/// Something that a task names, and that its spelling shows to be a file or code.
struct Mention {
  /// A name in `capitals` may also be a word of prose, such as JSON or GitHub.
  enum class Kind { path, code, capitals };

  Kind kind;
  std::string name;
  /// The number or quoted text that it is to have, as in "LIMIT to 7". Empty for any other.
  std::string value;
};

/// In order, and each once. Blocks of code or output between fences name nothing.
std::vector<Mention> mentions_in(std::string_view text);

/// The text with a space for each path that it names.
std::string without_paths(std::string text);

/// The numbers, the quoted texts without their marks, and the words such as `true` that code would spell alike.
std::vector<std::string> literals_in(std::string_view text);

/// The words of a text, such as `order.total`, that are members of something that `code` has.
std::vector<std::string_view> members_in(std::string_view text, std::string_view code);

}  // namespace pipit::coding

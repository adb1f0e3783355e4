#include "coding/syntax/newer_syntax.h"

#include <algorithm>
#include <span>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

constexpr size_t kNone = std::string_view::npos;

/// The place of the bracket that closes the one at `open`, if that is on the same line.
size_t closing(std::string_view text, size_t open) {
  int depth = 0;
  for (size_t at = open; at < text.size() && text[at] != '\n'; ++at) {
    if (std::string_view("([{").contains(text[at])) ++depth;
    if (std::string_view(")]}").contains(text[at])) --depth;
    if (depth == 0) return at;
  }
  return kNone;
}

/// Python 3.15's `lazy import a`. The keyword moves to the front, since indentation has meaning.
void drop_lazy(std::string& text, size_t line) {
  const std::string_view rest = std::string_view(text).substr(line);
  if (rest.starts_with("lazy import ")) {
    text.replace(line, 11, "import     ");
  } else if (rest.starts_with("lazy from ")) {
    text.replace(line, 9, "from     ");
  }
}

/// The default in Python 3.13's `class Box[T = int]` becomes one more parameter.
void list_type_defaults(std::string& text, size_t line) {
  if (!starts_with_any(std::string_view(text).substr(line), "def |async def |class |type ")) return;
  const size_t open = text.find_first_of("[(:=\n", line);
  const size_t close = open != kNone && text[open] == '[' ? closing(text, open) : kNone;
  if (close != kNone) std::ranges::replace(std::span(text).subspan(open, close - open), '=', ',');
}

/// Python 3.15's `{**row for row in rows}` makes a set instead.
void unpack_as_set(std::string& text) {
  for (size_t at = text.find("{**"); at != kNone; at = text.find("{**", at + 1)) {
    size_t end = text.find_first_of(" ,([}", at);
    while (end != kNone && (text[end] == '(' || text[end] == '['))
      end = text.find_first_of(" ,([}", closing(text, end));
    if (end != kNone && text.compare(end, 5, " for ") == 0) text[at + 1] = ' ';
  }
}

void to_older_python(std::string& text) {
  constexpr std::string_view kBlank = " \t\r\n";
  for (size_t line = text.find_first_not_of(kBlank, text.starts_with(kBom) ? kBom.size() : 0); line != kNone;
       line = text.find_first_not_of(kBlank, text.find('\n', line))) {
    drop_lazy(text, line);
    list_type_defaults(text, line);
  }
  unpack_as_set(text);
}

/// Go 1.26's `new(expression)` becomes the call of an ordinary function.
void call_new(std::string& text) {
  for (size_t at = text.find("new("); at != kNone; at = text.find("new(", at + 1)) {
    if (!starts_with_any(std::string_view(text).substr(at + 4), "[|*|map[|chan |<-|func(|struct{|interface{"))
      text[at] = 'N';
  }
}

/// The type parameters of Go 1.27's generic methods become their first parameters.
void join_type_parameters(std::string& text) {
  for (size_t at = text.find("\nfunc ("); at != kNone; at = text.find("\nfunc (", at + 1)) {
    const size_t open = text.find_first_of("[(\n", closing(text, text.find('(', at)));
    const size_t close = open != kNone && text[open] == '[' ? closing(text, open) : kNone;
    if (close == kNone || text[close + 1] != '(') continue;
    for (size_t inside = open; inside < close; ++inside) {
      if (text[inside] == '~') text[inside] = ' ';
      if (text[inside] == '|') text[inside] = ',';
    }
    text[open] = '(';
    text.replace(close, 2, ", ");
  }
}

}  // namespace

std::string in_older_syntax(std::string_view grammar, std::string_view bytes) {
  std::string text(bytes);
  if (grammar == "python") {
    to_older_python(text);
  } else if (grammar == "go") {
    call_new(text);
    join_type_parameters(text);
  } else if (grammar != "rust") {
    text = replace_all(replace_all(text, "export type *", "export      *"), "import defer *", "import       *");
  }
  return text;
}

}  // namespace pipit::coding

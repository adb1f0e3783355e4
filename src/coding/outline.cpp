#include "coding/outline.h"

#include "base/text.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kModifiers =
    "export|default|async|static|abstract|public|private|protected|declare|get|set|pub";
constexpr std::string_view kDefiners = "def|class|function|const|let|var|interface|type|enum|func|fn|struct|trait";

/// For each line, whether it starts inside a string that spans lines.
std::string quoted_lines(const Lines& lines) {
  std::string quoted;
  std::string_view open;
  for (const std::string_view line : lines) {
    quoted += static_cast<char>(!open.empty());
    if (open.empty() && starts_with_any(trim(line), "#|//|/*|*")) continue;
    for (size_t at = 0; at < line.size(); ++at) {
      const std::string_view rest = line.substr(at);
      const std::string_view quote = rest.substr(0, starts_with_any(rest, R"("""|''')") ? 3 : 1);
      if (line[at] == '\\') {
        ++at;
      } else if (open.empty() ? starts_with_any(quote, "\"|'|`") : rest.starts_with(open)) {
        at += (open.empty() ? quote : open).size() - 1;
        open = open.empty() ? quote : "";
      }
    }
    if (is_listed("\"|'", open)) open = "";
  }
  return quoted;
}

/// Fills in the kind and name from the block's first line.
void identify(Block& block, std::string_view line, bool is_member) {
  block.name = line;
  if (starts_with_any(line, "import |import{|from |lazy import |lazy from |package |use ") ||
      line.contains("= require("))
    block.kind = Block::Kind::import;
  if (block.kind == Block::Kind::import) return;
  for (const std::string_view trailer : {"module.exports =", "export {", "if __name__"}) {
    if (line.starts_with(trailer)) block.name = trailer;
  }
  // Go puts a method's receiver before its name.
  if (line.starts_with("func (")) line = trim(line.substr(line.find(')') + 1));
  const std::vector<std::string_view> names = names_in(line);
  size_t i = 0;
  const auto after = [&](size_t index) { return line.substr(names[index].data() - line.data() + names[index].size()); };
  while (i + 1 < names.size() && is_listed(kModifiers, names[i]) && after(i).starts_with(' ')) ++i;
  if (names.empty() || names[0].data() > line.data() + (is_member && starts_with_any(line, "#|*") ? 1 : 0)) return;

  const bool has_keyword = i + 1 < names.size() && is_listed(kDefiners, names[i]) && starts_with_any(after(i), " |*") &&
                           !starts_with_any(trim(after(i)), "=|{|[|(");
  const bool is_assignment = starts_with_any(trim(after(i)), "=|: ") && line.contains("=") && !line.contains("==");
  const bool is_method =
      (is_member || block.name.starts_with("func (")) && after(i).starts_with('(') && line.contains("{");
  if (!has_keyword && !is_assignment && !is_method) return;
  block.kind = Block::Kind::definition;
  block.name = names[has_keyword ? i + 1 : i];
}

class Outliner {
 public:
  explicit Outliner(std::string_view text) : lines_(lines_of(text)), quoted_(quoted_lines(lines_)) {}

  Blocks read() const { return read(0, lines_.size(), false); }

 private:
  bool is_blank(size_t i) const { return quoted_[i] == 0 && trim(lines_[i]).empty(); }
  bool is_preface(size_t i) const {
    return quoted_[i] == 0 && starts_with_any(trim(lines_[i]), "# |#!|##|//|/*|* |*/|@");
  }
  bool is_filler(size_t i) const {
    return is_blank(i) || is_preface(i) || (quoted_[i] == 0 && is_listed("#|*", trim(lines_[i])));
  }

  /// Where the block whose code starts at `start` ends. Comments at its own level belong to what follows.
  size_t end_of(size_t start, size_t limit) const {
    const size_t level = indentation(lines_[start]).size();
    size_t end = start + 1;
    for (size_t i = end; i < limit; ++i) {
      if (is_blank(i)) continue;
      const bool inside = indentation(lines_[i]).size() > level + (trim(lines_[i]).starts_with('*') ? 1 : 0);
      if (quoted_[i] != 0 || inside || is_continuation(i)) {
        end = i + 1;
      } else if (!is_filler(i)) {
        break;
      }
    }
    return end;
  }

  bool is_continuation(size_t i) const {
    const std::string_view line = trim(lines_[i]);
    return starts_with_any(line, ")|]|}|{|.") ||
           starts_with_any(line, "else:|else |elif |except:|except |finally|catch ");
  }

  Blocks read(size_t at, size_t limit, bool are_members) const {
    Blocks blocks;
    while (at < limit) {
      Block& block = blocks.emplace_back();
      for (; at < limit && is_blank(at); ++at) block.gap += text_of_lines(lines_, at, at + 1);
      for (; at < limit && is_filler(at); ++at) block.preface += text_of_lines(lines_, at, at + 1);
      block.start = block.end = at;
      if (at == limit) break;
      at = block.end = end_of(at, limit);
      identify(block, trim(lines_[block.start]), !indentation(lines_[block.start]).empty());
      block.code = text_of_lines(lines_, block.start, block.end);
      if (!are_members && block.is_definition() && lines_[block.start].contains("class " + block.name))
        open_class(block);
    }
    return blocks;
  }

  void open_class(Block& block) const {
    const std::string_view header = trim(lines_[block.start]);
    if (block.end - block.start < 2 || (!header.ends_with(':') && !header.ends_with('{'))) return;
    const size_t body_end = block.end - (header.ends_with('{') ? 1 : 0);
    block.code = text_of_lines(lines_, block.start, block.start + 1);
    block.members = read(block.start + 1, body_end, true);
    block.closer = text_of_lines(lines_, body_end, block.end);
  }

  Lines lines_;
  std::string quoted_;
};

}  // namespace

std::string Block::text() const { return concat({preface, code, text_of_blocks(members), closer}); }

Blocks outline(std::string_view text) { return Outliner(text).read(); }

std::string text_of_blocks(const Blocks& blocks) {
  std::string text;
  for (const Block& block : blocks) text += block.gap + block.text();
  return text;
}

std::string indented(std::string_view code, std::string_view indent) {
  const std::string_view own = indentation(code);
  if (own == indent) return std::string(code);
  std::string text;
  for (const std::string_view line : lines_of(code))
    text += concat({trim(line).empty() ? "" : indent, line.substr(line.starts_with(own) ? own.size() : 0), "\n"});
  return text;
}

size_t find_block(const Blocks& blocks, std::string_view name) {
  size_t index = 0;
  while (index < blocks.size() && blocks[index].name != name) ++index;
  return index;
}

}  // namespace pipit::coding

#include "coding/merge.h"

#include <algorithm>

#include "base/text.h"
#include "coding/lost_lines.h"
#include "coding/placeholder.h"

namespace pipit::coding {
namespace {

using Kind = Block::Kind;

constexpr std::string_view kTrailers = "module.exports =|export {|if __name__";
constexpr std::string_view kDemonstrations = "print(|console.|assert|test(|it(|describe(|if __name__";
constexpr std::string_view kTestLibraries = "pytest|unittest|node:test|assert";

bool has_block(const Blocks& blocks, std::string_view name) { return find_block(blocks, name) < blocks.size(); }

Block moved_to(Block block, std::string_view indent) {
  if (indentation(block.code) == indent) return block;
  block.preface = indented(block.preface, indent);
  block.code = indented(block.code, indent);
  return block;
}

std::string code_of_kind(const Blocks& blocks, Kind kind) {
  std::string code;
  for (const Block& block : blocks) code += block.kind == kind ? block.text() : "";
  return code;
}

class Merger {
 public:
  Merger(const MergeRules& rules, const Blocks& original, const Blocks& reply) : rules_(rules) {
    if (!rules.keeps_unrelated) return;
    note_named(original);
    note_named(reply);
  }

  /// Drops what the reply holds only by habit.
  void clean(Blocks& reply, const Blocks& original) const {
    const bool is_test = is_test_file(rules_.path);
    // A new file for which no definition is named is there to be run.
    const bool is_script = original.empty() && named_.empty();
    const std::string old_code = text_of_blocks(original);
    if (!reply.empty() && trim(reply.front().preface).ends_with(file_name(rules_.path))) reply.front().preface.clear();
    const auto is_stray = [&, given = reply](const Block& block) {
      const auto uses_it = [&](const Block& other) {
        const bool is_wanted =
            other.is_definition() && (has_block(original, other.name) || has_name(rules_.task, other.name));
        return is_wanted && other.name != block.name && has_name(other.text(), block.name);
      };
      return rules_.adds_only_named && !has_name(rules_.wanted, block.name) && std::ranges::none_of(given, uses_it) &&
             std::ranges::none_of(original, [&](const Block& owner) { return has_block(owner.members, block.name); });
    };
    bool in_example = false;
    std::erase_if(reply, [&](const Block& block) {
      in_example = in_example || contains_any(to_lower(block.preface), "example usage|usage:|# test|// test");
      const bool is_variable =
          !contains_any(lines_of(block.code + "\n")[0], "def |class |function|func |fn |=>|export");
      if (in_example && !is_script && !is_test && is_variable && !has_block(original, block.name)) return true;
      if (block.code.starts_with("import (")) return true;
      if (block.code.empty() || has_block(original, block.name)) return block.code.empty();
      if (block.kind == Kind::import) {
        const std::string own = concat({" ", stem_of(rules_.path), " "});
        const bool of_itself =
            block.code.contains("from" + own) || block.code.contains(concat({"./", file_name(rules_.path)}));
        // Go refuses an import that is there twice or is not used, so `with_imports` alone adds them.
        if (language_of(rules_.path) == Language::go) return block.code.starts_with("import") || !original.empty();
        return of_itself || (!is_test && contains_any(block.code, kTestLibraries));
      }
      if (block.is_definition()) {
        const bool moves_here = rules_.may_remove && has_name(rules_.task, block.name);
        return (rules_.foreign.contains(block.name) && !moves_here) || is_stray(block) ||
               (!is_test && block.name.starts_with("test_")) ||
               (block.name == "main" && !is_script && !has_name(rules_.task, "main"));
      }
      if (rules_.adds_only_named && block.kind == Kind::statement && block.code.ends_with(")\n") &&
          !block.name.contains("="))
        return true;
      return !is_test && !is_script && starts_with_any(block.name, kDemonstrations) &&
             !old_code.contains(block.name.substr(0, 6)) && !to_lower(rules_.task).contains(block.name.substr(0, 5));
    });
  }

  /// Methods that were given without their class go into it.
  static void adopt_methods(Blocks& reply, const Blocks& original) {
    for (const Block& owner : original) {
      if (owner.members.empty() || has_block(reply, owner.name)) continue;
      Block wrapper = owner;
      wrapper.members.clear();
      std::erase_if(reply, [&](const Block& block) {
        const bool is_method = has_block(owner.members, block.name) || lines_of(block.code)[0].contains("(self");
        if (!block.is_definition() || !is_method || has_block(original, block.name)) return false;
        wrapper.members.push_back(block);
        return true;
      });
      if (!wrapper.members.empty()) reply.push_back(std::move(wrapper));
    }
  }

  Blocks merge(const Blocks& original, const Blocks& reply) const {
    Blocks merged;
    for (const Block& block : original) {
      const size_t match = find_block(reply, block.name);
      const bool repeated = has_block(merged, block.name);
      if (match < reply.size() && !repeated && was_shown(block) && is_related(block)) {
        merged.push_back(replaced(block, reply[match]));
      } else if (repeated || !is_dropped(block, original, reply)) {
        merged.push_back(block);
      }
    }
    const std::string_view indent = original.empty() ? "" : indentation(original.front().code);
    for (size_t i = 0; i < reply.size(); ++i) {
      if (!reply[i].code.empty() && !has_block(original, reply[i].name))
        insert(merged, moved_to(reply[i], indent), reply, i);
    }
    if (!merged.empty()) merged.front().gap = original.empty() ? "" : original.front().gap;
    return merged;
  }

 private:
  bool was_shown(const Block& block) const { return rules_.shown.contains(block.code); }

  void note_named(const Blocks& blocks) {
    for (const Block& block : blocks) {
      if (!block.is_definition() || !has_name(rules_.task, block.name)) {
        note_named(block.members);
      } else {
        named_.push_back(block);
      }
    }
  }

  /// Whether it is named, calls or is called by what is named, or holds state.
  bool is_related(const Block& block) const {
    const bool is_function = block.is_definition() && block.members.empty() && block.code.contains("(");
    if (named_.empty() || !is_function || is_listed("__init__|constructor", block.name)) return true;
    return std::ranges::any_of(named_, [&](const Block& named) {
      return has_name(named.text(), block.name) || has_name(block.code, named.name);
    });
  }

  Block replaced(const Block& old, const Block& given) const {
    Block block = given.members.empty() ? moved_to(given, indentation(old.code)) : given;
    block.gap = old.gap;
    if (!old.members.empty() && !given.members.empty()) block.members = merge(old.members, given.members);
    const bool adds_decorator = block.preface.contains("@") && !old.preface.contains(trim(block.preface));
    // A comment is taken when it is the whole change, and is otherwise the model's habit.
    const bool only_comments = block.code == old.code && has_name(rules_.task, old.name) && !block.preface.empty();
    if (!adds_decorator && !only_comments) block.preface = old.preface;
    if (old.code.starts_with("export ") && !block.code.starts_with("export ")) block.code.insert(0, "export ");
    // A list of exports written for a part of the file would lose the rest.
    const bool loses_exports = starts_with_any(old.name, "module.exports =|export {") && !rules_.may_remove &&
                               !std::ranges::includes(name_set(block.code), name_set(old.code));
    if (!rules_.may_remove && old.members.empty() && stops_early(old.code, block.code)) return old;
    return loses_exports || !find_placeholder(old.text(), block.text()).empty() ? old : block;
  }

  /// Whether the reply leaves this block out on purpose.
  bool is_dropped(const Block& block, const Blocks& original, const Blocks& reply) const {
    if (block.code.empty() || !was_shown(block)) return false;
    if (block.is_definition()) {
      // A reply that adds something may simply have left the rest out, as for "add a method to remove a Cart's items".
      const auto is_added = [&](const Block& other) { return !has_block(original, other.name); };
      const bool only_removes = std::ranges::none_of(reply, is_added);
      return rules_.may_remove && only_removes && has_name(rules_.task, block.name) &&
             !has_name(text_of_blocks(reply), block.name);
    }
    const auto is_new = [&](const Block& other) {
      return other.kind == block.kind && !has_block(original, other.name);
    };
    if (!rules_.may_remove && std::ranges::none_of(reply, is_new)) return false;
    if (block.kind == Kind::import) {
      if (language_of(rules_.path) == Language::go) return false;
      const std::string uses = code_of_kind(original, Kind::definition) + code_of_kind(original, Kind::statement);
      const std::string imports = code_of_kind(reply, Kind::import);
      return std::ranges::all_of(bound_by(block.code), [&](const std::string& name) {
        return has_name(imports, name) ||
               (!has_name(uses, name) && rules_.shown.contains(uses.substr(uses.size() / 2)));
      });
    }
    const auto is_left_out = [&](const Block& other) { return other.is_definition() && !has_block(reply, other.name); };
    return !starts_with_any(block.name, kTrailers) && !starts_with_any(block.name, "\"|'") &&
           std::ranges::none_of(original, is_left_out);
  }

  /// An import goes after the others. Anything else goes before what follows it in the reply, or else last.
  void insert(Blocks& merged, Block block, const Blocks& reply, size_t index) const {
    size_t at = merged.size();
    if (block.kind == Kind::import) {
      at = !merged.empty() && starts_with_any(merged.front().name, "\"|'") ? 1 : 0;
      for (size_t i = 0; i < merged.size() && !merged[i].is_definition(); ++i)
        at = merged[i].kind == Kind::import ? i + 1 : at;
    } else {
      while (at > 0 && (merged[at - 1].code.empty() || starts_with_any(merged[at - 1].name, kTrailers))) --at;
      for (size_t later = index + 1; later < reply.size(); ++later) {
        if (reply[later].kind != Kind::import) at = std::min(at, find_block(merged, reply[later].name));
      }
    }
    const bool follows_import = at > 0 && merged[at - 1].kind == Kind::import;
    const std::string_view spacing =
        language_of(rules_.path) == Language::python && indentation(block.code).empty() ? "\n\n" : "\n";
    if (block.kind == Kind::import) {
      block.gap = follows_import ? "" : "\n";
    } else if (lines_of(block.text()).size() > 1) {
      block.gap = spacing;
    }
    if (at == 0 && !merged.empty()) {
      if (merged.front().gap.empty()) merged.front().gap = spacing;
      // A licence or a shebang stays at the top.
      if (merged.front().preface.starts_with("#!") || merged.front().preface.contains("\n\n"))
        std::swap(block.preface, merged.front().preface);
    }
    merged.insert(merged.begin() + static_cast<ptrdiff_t>(at), std::move(block));
  }

  const MergeRules& rules_;
  /// The definitions that the task names.
  Blocks named_;
};

/// A new JavaScript definition that is wanted from outside is exported in the way that the file's others are.
void export_named(Blocks& merged, const Blocks& original, std::string_view wanted) {
  const size_t list = std::min(find_block(merged, "module.exports ="), find_block(merged, "export {"));
  for (Block& block : merged) {
    if (!block.is_definition() || has_block(original, block.name) || !has_name(wanted, block.name)) continue;
    if (block.code.starts_with("export ") || (list < merged.size() && has_name(merged[list].code, block.name)))
      continue;
    if (list < merged.size()) {
      std::string& code = merged[list].code;
      if (code.contains("{")) code.insert(code.find('{') + 1, concat({" ", block.name, ","}));
    } else if (!contains_any(text_of_blocks(merged), "require(|exports.")) {
      block.code.insert(0, "export ");
    }
  }
}

}  // namespace

Names bound_by(std::string_view import) {
  if (import.starts_with("lazy ")) import.remove_prefix(import.find(' ') + 1);
  const bool names_come_last = import.starts_with("from ");
  Names names = name_set(names_come_last ? import.substr(std::min(import.find(" import"), import.size()))
                                         : import.substr(0, std::min(import.find(" from "), import.find('='))));
  for (const char* keyword : {"import", "as", "const", "let", "var"}) names.erase(keyword);
  return names;
}

std::string merge_code(std::string_view original, std::string_view reply, const MergeRules& rules) {
  const Blocks old_blocks = outline(original);
  Blocks given = outline(reply);
  const Merger merger(rules, old_blocks, given);
  merger.clean(given, old_blocks);
  Merger::adopt_methods(given, old_blocks);
  Blocks merged = merger.merge(old_blocks, given);
  const bool is_module = trim(original).empty() || original.contains("export");
  if (language_of(rules.path) == Language::javascript && is_module) export_named(merged, old_blocks, rules.wanted);
  std::string text = text_of_blocks(merged);
  if (!original.empty() && !original.ends_with('\n') && text.ends_with('\n')) text.pop_back();
  return text;
}

}  // namespace pipit::coding

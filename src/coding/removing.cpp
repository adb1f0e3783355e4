#include "coding/removing.h"

#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "coding/clauses.h"
#include "coding/mood.h"
#include "coding/syntax/scopes.h"
#include "coding/taking_out.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kKinds =
    "unused|function|functions|method|methods|property|constant|constants|variable|helper|helpers|class|classes|type|"
    "interface|file";

/// A definition, as an order names it. `places` are its class and its file.
struct Target {
  std::string name;
  std::vector<std::string> places;
};

/// Reads "the dump method from Cart" or "Cart.dump".
std::optional<Target> read_target(std::string_view phrase) {
  const std::string plain =
      replace_all(replace_all(phrase.substr(0, phrase.find_last_not_of(".!?") + 1), "`", ""), "()", "");
  std::vector<std::string_view> words = split(plain, ' ');
  std::erase_if(words, [](std::string_view word) { return word.empty() || word == "the"; });
  const auto is_preposition = [](std::string_view word) { return is_listed("from|in|of", word); };
  const auto is_kind = [](std::string_view word) { return is_listed(kKinds, word); };
  const auto place = std::ranges::find_if(words, is_preposition);
  std::vector<std::string_view> object(words.begin(), place);
  if (object.size() > 1) std::erase_if(object, is_kind);
  if (object.size() != 1) return std::nullopt;
  const size_t dot = object[0].rfind('.');
  Target target{std::string(object[0].substr(dot + 1))};
  if (dot != std::string_view::npos) target.places.emplace_back(object[0].substr(0, dot));
  for (const std::string_view word : std::span(place, words.end())) {
    if (!is_preposition(word) && !is_kind(word)) target.places.emplace_back(word);
  }
  return target;
}

/// Empty unless all that the part orders is a removal.
std::vector<Target> read_targets(const TaskPart& part) {
  std::vector<Target> targets;
  bool goes_on = false;
  for (const Clause& clause : part.clauses) {
    const std::string_view object = clause.act == Act::question ? "" : object_to_remove(clause.text);
    const std::optional<Target> target =
        object.empty() && !goes_on ? std::nullopt : read_target(object.empty() ? unlinked(clause.text) : object);
    if (!target && clause.is_owed()) return {};
    // In "a and b from m.py", the place is said once.
    for (Target& earlier : targets) {
      if (target && object.empty() && earlier.places.empty() && !clause.text.contains("." + target->name))
        earlier.places = target->places;
    }
    if (target) targets.push_back(*target);
    goes_on = target && !ends_sentence(clause.text);
  }
  return targets;
}

/// Where a target is. A class counts as a definition with no owner.
struct Home {
  std::string path;
  std::string owner;
};

/// Whether the top of a file gives the name a value in any way but by an import, as `a, b = pair` does.
bool binds(const SourceFile& file, std::string_view name) {
  const Language language = language_of(file.path);
  if ((language != Language::python && language != Language::javascript) || !has_name(file.text, name)) return false;
  return std::ranges::any_of(Scopes(file.tree).top_level(name), [&](const Node* binding) {
    return !file.imports.contains(text_of_lines(*file.tree, lines_of(*file.tree, *binding)));
  });
}

std::vector<Home> homes_of(const Target& target, const Focus& focus, const MayChange& may_change) {
  std::vector<Home> homes;
  for (const SourceFile& file : focus.files) {
    if (!file.tree || !may_change(file.path)) continue;
    Names owners;
    if (binds(file, target.name)) owners.insert("");
    for (const Part& part : file.parts) {
      if (part.name == target.name) owners.insert(part.owner);
      if (part.owner == target.name && !part.opening.empty()) owners.insert("");
    }
    for (const std::string& owner : owners) {
      const auto fits = [&](const std::string& place) {
        return place == owner || place == stem_of(file.path) || concat({"/", file.path}).ends_with("/" + place);
      };
      if (std::ranges::all_of(target.places, fits)) homes.push_back({file.path, owner});
    }
  }
  return homes;
}

/// The lines of the first definition that a file still has of a name. A setter or an overload is another.
std::optional<Chunk> lines_to_remove(const SourceFile& file, std::string_view owner, std::string_view name) {
  for (const Part& part : file.parts) {
    if (part.name == name && part.owner == owner)
      return Chunk{part.lines.end - lines_of(part.text).size(), part.lines.end};
    if (owner.empty() && part.owner == name && !part.opening.empty())
      return extent_of(*file.tree, *definition_in(file, name));
  }
  return std::nullopt;
}

/// Whether the lines declare something else too, as `const a = 1, b = 2` and `a = b = 1` do.
bool are_shared(const SourceFile& file, Chunk lines, std::string_view name) {
  const auto is_neighbour = [&](const Part& part) {
    const bool is_here = part.lines.start < lines.end && lines.start < part.lines.end;
    const bool is_chained = part.value != nullptr && part.value->is("assignment|assignment_expression");
    return is_here && part.owner != name && (is_chained || (!part.name.empty() && part.name != name));
  };
  const auto is_declaration = [&](const Node& node) {
    if (!node.is("variable_declarator|type_spec|const_spec|var_spec")) return false;
    const size_t start = lines_of(*file.tree, node).start;
    return start >= lines.start && start < lines.end && node.enclosing("block|statement_block") == nullptr;
  };
  return std::ranges::any_of(file.parts, is_neighbour) || std::ranges::count_if(file.tree->nodes, is_declaration) > 1;
}

/// Nothing if the definition has no lines to itself.
Task<std::optional<std::string>> text_without(Host& host, Home home, std::string name, std::string text) {
  while (true) {
    const SourceFile file = co_await read_source(host, home.path, text);
    const std::optional<Chunk> lines = lines_to_remove(file, home.owner, name);
    if (lines ? are_shared(file, *lines, name) : home.owner.empty() && binds(file, name)) co_return std::nullopt;
    if (!lines) co_return text;
    const auto is_other_member = [&](const Part& part) {
      return part.owner == home.owner && (part.lines.start < lines->start || part.lines.start >= lines->end);
    };
    if (!home.owner.empty() && language_of(home.path) == Language::python &&
        std::ranges::none_of(file.parts, is_other_member)) {
      const std::string_view first = text_of_lines(*file.tree, *lines);
      co_return file.spliced(*lines, concat({first.substr(0, first.find_first_not_of(" \t")), "pass\n"}));
    }
    text = co_await without_definition(host, file, *lines, home.owner.empty() ? name : "");
  }
}

}  // namespace

Task<Result<std::vector<Rewrite>>> plan_removal(Host& host, const TaskPart& part, const Focus& focus,
                                                MayChange may_change) {
  std::vector<Rewrite> rewrites;
  for (const Target& target : read_targets(part)) {
    const std::vector<Home> homes = homes_of(target, focus, may_change);
    if (homes.empty()) co_return std::vector<Rewrite>();
    if (homes.size() > 1) {
      std::vector<std::string> choices;
      choices.reserve(homes.size());
      for (const Home& home : homes)
        choices.push_back(concat({home.owner, home.owner.empty() ? "" : ".", target.name, " in ", home.path}));
      co_return Failure{concat({"Which one is meant: ", join(choices, ", "), "?"})};
    }
    const Home& home = homes.front();
    auto rewrite = std::ranges::find(rewrites, home.path, &Rewrite::path);
    if (rewrite == rewrites.end())
      rewrite = rewrites.insert(rewrite, {home.path, focus.text_at(home.path), focus.text_at(home.path)});
    const std::optional<std::string> text = co_await text_without(host, home, target.name, rewrite->after);
    if (!text) {
      co_return Failure{
          concat({target.name, " shares a statement with other code in ", home.path, ", so remove it by hand."})};
    }
    rewrite->after = *text;
  }
  co_return rewrites;
}

}  // namespace pipit::coding

#include "coding/sites.h"

#include <algorithm>

#include "base/text.h"
#include "coding/clauses.h"
#include "coding/mentions.h"
#include "coding/mood.h"

namespace pipit::coding {
namespace {

using Kind = Site::Kind;
using Clauses = std::vector<Clause>;

// What a clause's words are worth when a definition has them.
constexpr double kWordInName = 3;
/// A request for any of a class's methods may name the class, so that alone does not lead to its fields.
constexpr double kWordInClass = kWordInName / 2;
constexpr double kWordInPath = 2;
constexpr double kLiteralInText = 2;
constexpr double kWordInText = 0.5;
constexpr double kMostForText = 2;
constexpr double kLeastLikeness = 3;
constexpr size_t kMaxUnnamedSites = 4;

bool is_owed(const Clauses& clauses) { return std::ranges::any_of(clauses, &Clause::is_owed); }

/// "And" also joins nouns, so a very short clause goes with the rest of its sentence. So does one that only qualifies.
std::vector<Clauses> requests_in(const TaskPart& part) {
  constexpr size_t kFragmentWords = 3;
  const auto is_fragment = [](std::string_view text) {
    return is_ascii(text) && split(unlinked(text), ' ').size() <= kFragmentWords;
  };
  std::vector<Clauses> requests;
  for (const Clause& clause : part.clauses) {
    if (clause.act == Act::prohibition || clause.act == Act::courtesy) continue;
    const bool goes_on =
        !requests.empty() && !ends_sentence(requests.back().back().text) &&
        (is_fragment(text_of_clauses(requests.back())) || is_fragment(clause.text) || !is_linked(clause.text));
    if (!goes_on) requests.emplace_back();
    requests.back().push_back(clause);
  }
  return requests;
}

std::string without_asides(std::string text) {
  for (size_t open = text.find(" ("); open != std::string::npos; open = text.find(" (", open))
    text.erase(open, std::min(text.find(')', open), text.size()) + 1 - open);
  return text;
}

/// The words of a request that could name something to change: not its verb, nor something to call or copy. Beside a
/// name that is surely code, "the total" is only a noun.
Names subjects_of(const Clauses& request) {
  Names subjects;
  bool has_code = false;
  for (const Clause& clause : request) {
    const std::string text = without_paths(std::string(unlinked(clause.text)));
    const std::vector<std::string_view> words = names_in(text);
    // As in "Average gives NaN".
    const bool is_third_person = words.size() > 1 && words[1].ends_with('s') && !clause.adds && !clause.removes;
    const bool opens_with_verb = words.size() > 1 && !is_third_person && !has_subject(text);
    for (size_t i = 0; i < words.size(); ++i) {
      const std::string_view name = words[i];
      const std::string before = i == 0 ? "" : to_lower(words[i - 1]);
      const std::string_view after = std::string_view(text).substr(words[i].data() - text.data() + name.size());
      const bool is_marked = is_code_like(name) || starts_with_any(after, "(|`") || (i > 0 && name[0] < 'a');
      const bool is_verb = i == 0 ? opens_with_verb : is_listed("to|should|must|also|please", before);
      if (is_listed("like|use|using|call|calls|calling|through|via", before)) continue;
      if (is_marked || (!(has_code && before == "the") && (!is_verb || trim(after).size() <= 1)))
        subjects.emplace(name);
      has_code = has_code || (is_code_like(name) && !after.starts_with('`'));
    }
  }
  return subjects;
}

bool is_type_named(const Part& part, const Names& names) {
  return part.function == nullptr && part.value == nullptr &&
         names.contains(part.owner.empty() ? part.name : part.owner);
}

class Finder {
 public:
  Finder(const TaskPart& part, const Focus& focus, const MayChange& may_change)
      : part_(part), focus_(focus), may_change_(may_change) {}

  std::vector<Site> run() {
    const std::vector<Clauses> requests = requests_in(part_);
    std::vector<std::vector<Site>> found;
    found.reserve(requests.size());
    for (const Clauses& request : requests) {
      found.push_back(named_in(request));
      if (!found.back().empty()) last_named_ = found.back().back().path;
    }
    for (size_t i = 0; i < requests.size(); ++i) add_files(requests[i], found, found[i]);
    const bool names_any = std::ranges::any_of(found, [](const auto& sites) { return !sites.empty(); });
    // What names no site goes with the request before it, or else with the first that does.
    Clauses waiting;
    std::vector<Site> latest;
    for (size_t i = 0; i < requests.size(); ++i) {
      // The callers are found by their calls.
      const bool is_about_callers = std::ranges::any_of(requests[i], &Clause::is_about_callers);
      // What follows a new function describes it, unless it is joined on as another order.
      const std::string& opening = requests[i].front().text;
      const bool describes_addition =
          !latest.empty() && latest.back().kind == Kind::addition && (!is_linked(opening) || has_subject(opening));
      if (found[i].empty() && !is_about_callers && !describes_addition && (is_owed(requests[i]) || !names_any))
        found[i] = alike(requests[i], latest);
      if (!found[i].empty()) latest = found[i];
      waiting.insert(waiting.end(), requests[i].begin(), requests[i].end());
      for (const Site& site : latest) add(site, waiting);
      if (!latest.empty()) waiting.clear();
    }
    std::vector<Site> ordered;
    for (const int turn : {0, 1, 2, 3}) {
      for (const Site& site : sites_) {
        const bool is_new_file = focus_.find(site.path) == nullptr;
        if (turn == (is_new_file ? 0 : 1 + static_cast<int>(site.kind))) ordered.push_back(briefed(site));
      }
    }
    return ordered;
  }

 private:
  bool is_source(const SourceFile& file) const {
    return file.tree && !is_test_file(file.path) && may_change_(file.path);
  }

  bool is_function_name(const std::string& name) const {
    return std::ranges::any_of(focus_.files, [&](const SourceFile& file) {
      return is_source(file) && std::ranges::contains(file.parts, name, &Part::name);
    });
  }

  void add(const Site& site, const Clauses& clauses) {
    auto known = std::ranges::find_if(sites_, [&](const Site& other) {
      return other.path == site.path && other.owner == site.owner && other.name == site.name;
    });
    if (known == sites_.end()) known = sites_.insert(known, site);
    known->is_named = known->is_named || site.is_named;
    known->own.insert(known->own.end(), clauses.begin(), clauses.end());
  }

  Site briefed(Site site) const {
    const bool leans = !site.is_named || !is_owed(site.own) || site.own.front().points_back || sites_.size() == 1;
    site.part = part_;
    if (!leans) site.narrow_to(site.own);
    return site;
  }

  /// The file that a request names, or that has the class which the task names, or else the likeliest.
  const SourceFile* home_for(std::string_view request) const {
    for (const std::string_view text : {request, std::string_view(part_.text)}) {
      for (const NamedPath& named : paths_named(text, focus_.paths)) {
        if (!named.is_reference && !is_test_file(named.path)) return focus_.find(named.path);
      }
    }
    const auto has_class = [&](const Part& part) { return has_name(part_.text, part.owner); };
    for (const SourceFile& file : focus_.files) {
      if (is_source(file) && std::ranges::any_of(file.parts, has_class)) return &file;
    }
    if (!last_named_.empty()) return focus_.find(last_named_);
    const auto likeliest = std::ranges::find_if(focus_.files, [&](const SourceFile& file) { return is_source(file); });
    return likeliest == focus_.files.end() ? nullptr : &*likeliest;
  }

  std::vector<Site> named_in(const Clauses& request) const {
    const std::string text = text_of_clauses(request);
    std::vector<Site> sites;
    const auto adds = [](const Clause& clause) { return clause.adds || clause.topic == Topic::new_code; };
    const SourceFile* home = home_for(text);
    if (home != nullptr && is_source(*home)) {
      for (const Addition& addition : additions_to(*home, focus_, part_.text)) {
        // "Make book() raise BookingError" names a class that lacks the method, and means the one that has it.
        if (has_name(text, addition.name) && (part_.adds() || !is_function_name(addition.name)))
          sites.push_back({.kind = Kind::addition, .path = home->path, .name = addition.name, .addition = addition});
      }
    }
    // What the description of a new function names is there to be used.
    if (!sites.empty() && std::ranges::any_of(request, adds)) return sites;
    const std::vector<NamedPath> paths = paths_named(part_.text, focus_.paths);
    const Names subjects = subjects_of(request);
    const std::vector<Mention> mentions = mentions_in(text);
    for (const SourceFile& file : focus_.files) {
      for (const Part& part : is_source(file) ? std::span(file.parts) : std::span<const Part>()) {
        if (part.function == nullptr || !subjects.contains(part.name)) continue;
        // Of namesakes the likeliest is meant, and any other whose file or class is named.
        const bool is_singled_out =
            has_name(text, part.owner) || std::ranges::contains(paths, file.path, &NamedPath::path);
        if (is_singled_out || !std::ranges::contains(sites, part.name, &Site::name))
          sites.push_back({Kind::function, file.path, part.owner, part.name});
      }
      const auto is_set = [&](const Mention& one) {
        return !one.value.empty() && std::ranges::contains(file.parts, one.name, &Part::name);
      };
      const bool has_file = std::ranges::contains(sites, Kind::file, &Site::kind);
      if (is_source(file) && !has_file && std::ranges::any_of(mentions, is_set))
        sites.push_back({Kind::file, file.path});
    }
    // "Add a field to Ticket" names a type, and no function.
    const auto is_type = [&](const Part& part) { return is_type_named(part, subjects); };
    for (const SourceFile& file : focus_.files) {
      if (sites.empty() && std::ranges::any_of(request, adds) && is_source(file) &&
          std::ranges::any_of(file.parts, is_type))
        sites.push_back({Kind::file, file.path});
    }
    return sites;
  }

  /// Adds a site for each file that a request names, and in which the task names no function.
  void add_files(const Clauses& request, const std::vector<std::vector<Site>>& found, std::vector<Site>& sites) const {
    for (const NamedPath& named : paths_named(text_of_clauses(request), focus_.paths)) {
      const auto has_it = [&](const auto& some) { return std::ranges::contains(some, named.path, &Site::path); };
      if (named.is_reference || is_test_file(named.path) || !may_change_(named.path)) continue;
      if (std::ranges::any_of(found, has_it)) continue;
      const SourceFile* file = focus_.find(named.path);
      // In "describe total in README.md", the function is only what the text is about.
      if (file != nullptr && !file->tree)
        std::erase_if(sites, [](const Site& it) { return it.kind == Kind::function; });
      const auto is_function = [](const Part& part) { return part.function != nullptr; };
      const bool is_one_function =
          file != nullptr && file->parts.size() <= 2 && std::ranges::count_if(file->parts, is_function) == 1 &&
          !part_.removes() &&
          !std::ranges::any_of(request, [](const Clause& it) { return it.topic == Topic::new_code; });
      const Part* best = file == nullptr || !file->tree ? nullptr : likest(*file, part_.clauses, {}, false).first;
      if (is_one_function && best == nullptr) best = &*std::ranges::find_if(file->parts, is_function);
      const bool is_narrow = best != nullptr && best->function != nullptr && (is_one_function || !part_.adds());
      sites.push_back(is_narrow ? Site{Kind::function, named.path, best->owner, best->name}
                                : Site{Kind::file, named.path});
    }
  }

  /// The definition of a file that shares most with a request, leaving out the `spent` words.
  static std::pair<const Part*, double> likest(const SourceFile& file, const Clauses& request, const Names& spent,
                                               bool counts_path) {
    Names words;
    for (const Clause& clause : request) {
      const std::string text = without_asides(without_paths(std::string(unlinked(clause.text))));
      // An order's verb says what to do, and not where.
      const bool has_verb = clause.is_owed() && !has_subject(text);
      words.merge(stems_in(has_verb ? text.substr(std::min(text.find(' '), text.size())) : text));
    }
    std::erase_if(words, [&](const std::string& word) { return spent.contains(word) || is_common_stem(word); });
    const auto shared = [&](std::string_view text) {
      return static_cast<double>(std::ranges::count_if(stems_in(text), [&](auto& it) { return words.contains(it); }));
    };
    const std::vector<std::string> literals =
        spent.empty() ? literals_in(text_of_clauses(request)) : std::vector<std::string>();
    std::pair<const Part*, double> best;
    for (const Part& part : file.parts) {
      const bool is_field = part.function == nullptr && !part.owner.empty();
      const bool builds = is_field || is_listed("__init__|constructor", part.name);
      const auto has_it = [&](const std::string& literal) {
        return literal.size() > 1 && has_name(part.text, literal);
      };
      const double score = (builds ? kWordInClass * shared(part.owner) : kWordInName * shared(part.name)) +
                           (counts_path ? kWordInPath * shared(stem_of(file.path)) : 0) +
                           (std::ranges::any_of(literals, has_it) ? kLiteralInText : 0) +
                           std::min(kMostForText, kWordInText * shared(part.text));
      if (!part.name.empty() && part.name != "exports" && score > best.second) best = {&part, score};
    }
    return best;
  }

  /// The definitions that a request's plain words lead to, as "saving and loading" does to `save` and `load`. None if
  /// the likeliest is among `latest`, which the request then goes on about.
  std::vector<Site> alike(const Clauses& request, const std::vector<Site>& latest) const {
    std::vector<Site> sites;
    for (Names spent; sites.size() < kMaxUnnamedSites;) {
      const SourceFile* home = nullptr;
      std::pair<const Part*, double> best;
      for (const SourceFile& file : focus_.files) {
        const auto own = is_source(file) ? likest(file, request, spent, true) : best;
        if (own.second > best.second) home = &file;
        if (own.second > best.second) best = own;
      }
      if (best.second < kLeastLikeness) break;
      const Part& part = *best.first;
      const auto is_near = [&](const Site& site) {
        return site.path == home->path && (site.name == part.name || part.function == nullptr);
      };
      if (sites.empty() && std::ranges::any_of(latest, is_near)) break;
      sites.push_back(part.function == nullptr ? Site{Kind::file, home->path, "", "", false}
                                               : Site{Kind::function, home->path, part.owner, part.name, false});
      spent.merge(stems_in(concat({part.name, " ", part.owner, " ", stem_of(home->path)})));
    }
    return sites;
  }

  const TaskPart& part_;
  const Focus& focus_;
  const MayChange& may_change_;
  std::string last_named_;
  std::vector<Site> sites_;
};

}  // namespace

const Part* Site::in(const SourceFile& file) const {
  const auto found = std::ranges::find_if(file.parts, [&](const Part& it) {
    return it.function != nullptr && it.name == name && (it.owner == owner || kind == Kind::addition);
  });
  return found == file.parts.end() ? nullptr : &*found;
}

void Site::narrow_to(std::vector<Clause> clauses) {
  const auto order = std::ranges::find_if(clauses, &Clause::is_owed);
  part.order = order == clauses.end() ? "" : unlinked(order->text);
  part.text = unlinked(text_of_clauses(clauses));
  part.clauses = clauses;
  own = std::move(clauses);
}

std::vector<Site> sites_of(const TaskPart& part, const Focus& focus, const MayChange& may_change) {
  return Finder(part, focus, may_change).run();
}

std::vector<Site> callers_of(const Site& site, const TaskPart& part, const Focus& focus, const MayChange& may_change) {
  std::vector<Site> callers;
  for (const SourceFile& file : focus.files) {
    if (is_test_file(file.path) || !may_change(file.path)) continue;
    for (const Part& other : file.parts) {
      const bool calls = has_name(other.text, site.name) && other.text.contains(site.name + "(");
      if (other.function != nullptr && other.name != site.name && calls)
        callers.push_back({Kind::function, file.path, other.owner, other.name, false, {}, part});
    }
  }
  return callers;
}

}  // namespace pipit::coding

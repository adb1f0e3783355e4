#include "memory/advice/catalogue.h"

#include <algorithm>

#include "base/text.h"

namespace pipit::memory {
namespace {

constexpr std::string_view kUnrelated[] = {"The glacier moved slowly down the valley.", "She owes interest on a loan.",
                                           "A referee blew his whistle twice."};
/// Unrelated texts have about this cosine under the embedders that our thresholds were set with.
constexpr float kUsualBaseline = 0.1F;
constexpr size_t kMaxKnowledgeKept = 64;
constexpr size_t kMaxPromptsKept = 4096;
constexpr int kMaxAlternativeDepth = 3;

/// Lists the node's values. Returns false when it takes others too.
bool list_options(const Schema& schema, const Json& node, std::vector<std::string>& options, int depth = 0) {
  if ((schema.types(node) & ~kNullType) == 0) return true;
  for (const Json* part : schema.parts(node)) {
    const size_t listed = options.size();
    if (const Json* only = find_member(*part, "const")) options.push_back(dump(*only));
    for (const Json& value : items_of(member(*part, "enum"))) {
      if (!value.is_null()) options.push_back(dump(value));
    }
    if (options.size() > listed) return true;
    const auto& alternatives = items_of(member(*part, part->contains("anyOf") ? "anyOf" : "oneOf"));
    if (alternatives.empty() || depth == kMaxAlternativeDepth) continue;
    return std::ranges::all_of(alternatives,
                               [&](const Json& it) { return list_options(schema, it, options, depth + 1); });
  }
  if ((schema.types(node) & ~kNullType) != kBooleanType) return false;
  options.insert(options.end(), {"true", "false"});
  return true;
}

/// The schema's word counts. The examples fill in what it leaves open.
Expectations expect(const Schema& schema, const Skill& skill) {
  const std::vector<Schema::Property> properties = schema.parameters();
  if (properties.empty() && !schema.json().contains("properties")) return expectations_of(skill);
  Expectations expectations;
  for (const auto& [name, node, required] : properties) {
    Expectation& expectation = expectations.emplace_back(Expectation{std::string(name), required});
    if (node == nullptr || !list_options(schema, *node, expectation.options)) expectation.options.clear();
    const auto argument = std::ranges::find(skill.arguments, name, &Argument::name);
    if (argument == skill.arguments.end()) continue;
    expectation.cues = argument->cues.cues;
    // A switch that every example sets is not left unset because the schema forgot to require it.
    expectation.required |= argument->given == skill.examples && argument->copied < argument->given;
    if (expectation.options.empty() && argument->copied == 0) expectation.options = argument->values;
  }
  return expectations;
}

}  // namespace

uint32_t hash_term(std::string_view term) { return static_cast<uint32_t>(hash_bytes(term)); }

std::vector<uint32_t> hash_terms(const Sentence& sentence) {
  std::vector<uint32_t> hashes;
  for (const Word& word : sentence.words) {
    if (word.shape != Shape::mark) hashes.push_back(hash_term(word.term));
  }
  return hashes;
}

bool Offered::is_twin_of(const Offered& other) const {
  return std::ranges::any_of(name_terms.terms, [&](const std::string& term) {
    return !other.name_terms.has(term) && other.name_terms.has_opposite_of(term);
  });
}

const Expectation* Knowledge::expectation(std::string_view argument) const {
  const auto found = std::ranges::find(expectations, argument, &Expectation::name);
  return found == expectations.end() ? nullptr : &*found;
}

std::vector<std::string> Catalogue::texts_for(Tools tools) {
  std::vector<std::string> texts;
  for (const Tool& tool : tools) {
    texts.push_back(concat({to_lower(spaced_name(tool.name)), tool.description.empty() ? "" : ": ", tool.description}));
  }
  for (const std::string_view text : kUnrelated) {
    if (!tools.empty()) texts.emplace_back(text);
  }
  return texts;
}

void Catalogue::set_tools(std::vector<Tool> tools, std::vector<Direction> directions) {
  *this = {};
  if (tools.empty()) return;
  const std::span<const Direction> unrelated = std::span(directions).subspan(tools.size());
  float sum = 0;
  for (size_t i = 0; i < unrelated.size(); ++i) sum += cosine(unrelated[i], unrelated[(i + 1) % unrelated.size()]);
  baseline_ = std::clamp((sum / unrelated.size() - kUsualBaseline) / (1 - kUsualBaseline), 0.0F, 0.9F);

  for (size_t i = 0; i < tools.size(); ++i) {
    places_[tools[i].name] = static_cast<int>(i);
    Offered& offered = tools_.emplace_back(Offered{std::move(tools[i]), std::move(directions[i])});
    offered.vocabulary.note(Sentence(offered.tool.description));
    for (const std::string& term : terms_of(offered.tool.name)) {
      offered.vocabulary.terms.insert(term);
      offered.name_terms.terms.insert(term);
    }
  }
}

void Catalogue::forget_skills() {
  knowledge_.clear();
  shared_cues_.reset();
}

const Offered* Catalogue::find(const std::string& name) const {
  const auto place = places_.find(name);
  return place == places_.end() ? nullptr : &tools_[place->second];
}

void Catalogue::make_room() {
  if (knowledge_.size() > kMaxKnowledgeKept) knowledge_.clear();
  if (term_hashes_.size() > kMaxPromptsKept) term_hashes_.clear();
}

const std::vector<uint32_t>& Catalogue::term_hashes(const std::string& prompt) {
  std::vector<uint32_t>& hashes = term_hashes_[prompt];
  if (hashes.empty()) hashes = hash_terms(Sentence(prompt));
  return hashes;
}

const Knowledge& Catalogue::knowledge(const Offered& offered, const Store& store) {
  if (const auto known = knowledge_.find(offered.tool.name); known != knowledge_.end()) return known->second;
  const auto shelf = store.shelves().find(offered.tool.name);
  Knowledge knowledge = {&offered, shelf == store.shelves().end() ? Skill() : Skill::read(shelf->second.skill)};
  knowledge.expectations = expect(offered.tool.parameters, knowledge.skill);
  for (Expectation& expectation : knowledge.expectations) borrow_cues(expectation, store);
  return knowledge_[offered.tool.name] = std::move(knowledge);
}

// "Lounge" is the living room for every tool. What "up" means depends on the tool, so switches borrow nothing.
void Catalogue::borrow_cues(Expectation& expectation, const Store& store) {
  if (expectation.options.empty()) return;
  const auto is_option = [&](const Cue& cue) { return std::ranges::count(expectation.options, cue.value) > 0; };
  std::erase_if(expectation.cues, std::not_fn(is_option));
  if (expectation.has_opposites()) return;
  if (!shared_cues_) {
    shared_cues_.emplace();
    for (const auto& [tool, shelf] : store.shelves()) {
      for (const Argument& argument : Skill::read_arguments(shelf.skill)) {
        for (const Cue& cue : argument.cues.cues) (*shared_cues_)[argument.name].push_back(cue);
      }
    }
  }
  const auto shared = shared_cues_->find(expectation.name);
  if (shared == shared_cues_->end()) return;
  for (const Cue& cue : shared->second) {
    if (!is_option(cue) || cue.weight < 1) continue;
    const auto own = std::ranges::find(expectation.cues, cue.term, &Cue::term);
    if (own == expectation.cues.end()) {
      expectation.cues.push_back(cue);
    } else if (own->value == cue.value) {
      own->weight = 1;
    }
  }
}

}  // namespace pipit::memory

#include "memory/propose/catalogue.h"

#include <algorithm>
#include <list>

#include "base/text.h"
#include "memory/store/examples.h"

namespace pipit::memory {
namespace {

constexpr std::string_view kUnrelated[] = {"The glacier moved slowly down the valley.", "She owes interest on a loan.",
                                           "A referee blew his whistle twice."};
/// Unrelated texts have about this cosine under the embedders that our thresholds were set with.
constexpr float kUsualBaseline = 0.1F;
constexpr size_t kMaxKnowledgeKept = 64;
constexpr size_t kMaxPromptsKept = 4096;
/// Options are learned from this many of a tool's examples, and cues also from this many of a few other tools.
constexpr size_t kMaxSighted = 128;
constexpr size_t kMaxBorrowed = 32;
constexpr size_t kMaxLenders = 8;

}  // namespace

uint32_t hash_term(std::string_view term) { return static_cast<uint32_t>(hash_bytes(term)); }

std::vector<uint32_t> hash_terms(const Sentence& sentence) {
  std::vector<uint32_t> hashes;
  for (size_t word = 0; word < sentence.words.size(); ++word) {
    if (!sentence.is_mark(word)) hashes.push_back(hash_term(sentence.term(word)));
  }
  return hashes;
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
    std::vector<uint32_t> terms = hash_terms(Sentence(concat({spaced_name(tools[i].name), " ", tools[i].description})));
    tools_.push_back({std::move(tools[i]), std::move(directions[i]), std::move(terms)});
  }
}

void Catalogue::forget_skills() { knowledge_.clear(); }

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
  Knowledge knowledge = {shelf == store.shelves().end() ? Skill() : Skill::read(shelf->second.skill)};
  const Schema& schema = offered.tool.parameters;
  const std::vector<Schema::Property> parameters = schema.parameters();
  for (size_t label = 0; label < knowledge.skill.arguments.size(); ++label) {
    const Argument& argument = knowledge.skill.arguments[label];
    // Where the schema names nothing, even the name of an argument may be something that a user said.
    const bool is_offered = parameters.empty() && !schema.json().contains("properties")
                                ? argument.is_taught
                                : std::ranges::contains(parameters, argument.name, &Schema::Property::name);
    if (is_offered) knowledge.offered |= 1U << label;
  }
  std::optional<Shelved> own;
  for (const auto& [name, node, required] : parameters) {
    if (node == nullptr || knowledge.skill.examples == 0) continue;
    Options options(schema, *node);
    if (options.size() == 0) continue;
    if (!own) own = shelved_for(offered.tool.name, store, kMaxSighted);
    knowledge.choices.push_back(learn_choice(offered, std::string(name), std::move(options), *own, store));
  }
  return knowledge_[offered.tool.name] = std::move(knowledge);
}

Catalogue::Shelved Catalogue::shelved_for(const std::string& tool, const Store& store, size_t most) {
  Shelved shelved;
  for (const uint32_t id : store.latest(tool, most)) {
    shelved.sentences.emplace_back(store.entries()[id].prompt);
    shelved.args.push_back(args_of(store.entries()[id]));
    shelved.directions.push_back(store.direction(id));
  }
  return shelved;
}

Choice Catalogue::learn_choice(const Offered& offered, const std::string& name, Options options, const Shelved& own,
                               const Store& store) const {
  std::vector<Sighting> sightings;
  std::vector<DirectionView> directions;
  for (size_t i = 0; i < own.sentences.size(); ++i) {
    options.sight(own.sentences[i], own.args[i], name, sightings);
    directions.resize(sightings.size(), own.directions[i]);
  }
  // "Lounge" is the living room for every tool. What "up" means depends on the tool, so two options borrow nothing.
  std::list<Shelved> lenders;
  for (const Offered& other : tools_) {
    if (&other == &offered || options.size() <= 2 || lenders.size() == kMaxLenders) continue;
    for (const auto& [its_name, node, required] : other.tool.parameters.parameters()) {
      if (its_name != name || node == nullptr || Options(other.tool.parameters, *node) != options) continue;
      const Shelved& lent = lenders.emplace_back(shelved_for(other.tool.name, store, kMaxBorrowed));
      for (size_t i = 0; i < lent.sentences.size(); ++i)
        options.sight(lent.sentences[i], lent.args[i], name, sightings);
    }
  }
  Chooser chooser(options.size(), learn_cues(sightings, options.size()), std::span(sightings).first(directions.size()),
                  directions);
  return {name, std::move(options), std::move(chooser)};
}

}  // namespace pipit::memory

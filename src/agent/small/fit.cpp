#include "agent/small/fit.h"

#include <algorithm>
#include <cmath>

#include "agent/small/mentions.h"
#include "base/text.h"
#include "prompt/compiled_offer.h"

namespace pipit::small {
namespace {

void add_terms(std::vector<std::string>& terms, std::string_view text) {
  for (std::string& term : content_terms(text)) {
    if (!is_digit(term.front())) terms.push_back(std::move(term));
  }
}

/// Such as "set light: Set a room's light."
std::string tool_in_words(const Tool& tool) {
  std::string words;
  for (const char c : tool.name) {
    if (c != to_lower(c) && !words.empty() && words.back() != ' ') words += ' ';
    words += contains("_-./:", std::string_view(&c, 1)) ? ' ' : to_lower(c);
  }
  return concat({words, ": ", tool.description});
}

/// Reading the words of hundreds of tools would otherwise be most of a step.
const std::vector<std::string>& known_terms_of(const Tool& tool) {
  static std::map<std::string, std::pair<Tool, std::vector<std::string>>> known;
  if (known.size() > kMaxTools) known.clear();
  auto& [definition, terms] = known[tool.name];
  if (!is_same_tool(definition, tool)) {
    definition = tool;
    terms = terms_of(tool);
  }
  return terms;
}

void measure_overlaps(std::vector<Fit>& fits, std::string_view request) {
  std::vector<std::string> asked;
  add_terms(asked, request);
  std::vector<std::vector<size_t>> holders(asked.size());
  for (size_t place = 0; place < fits.size(); ++place) {
    const std::vector<std::string>& own = known_terms_of(*fits[place].tool);
    for (size_t i = 0; i < asked.size(); ++i) {
      const auto is_match = [&](const std::string& term) { return are_akin(term, asked[i]); };
      if (std::ranges::any_of(own, is_match)) holders[i].push_back(place);
    }
  }
  for (const std::vector<size_t>& places : holders) {
    const double rarity = 1 / (1 + std::log(static_cast<double>(std::max<size_t>(places.size(), 1))));
    for (const size_t place : places) fits[place].overlap += rarity / static_cast<double>(asked.size());
  }
}

void measure_precedents(std::vector<Fit>& fits, const Transcript& transcript) {
  const auto point_to = [&](const std::optional<ToolCall>& call, double strength) {
    for (Fit& fit : fits) {
      if (call && call->tool == fit.tool->name) fit.precedent = std::max(fit.precedent, strength);
    }
  };
  const std::string& request = transcript.current.prompt;
  Mentions said;
  said.add(request);
  for (const Example& example : transcript.pinned) point_to(example.call, said.share_of(example.prompt));
  if (transcript.history.empty()) return;

  const Turn& last = transcript.history.back();
  const memory::Sentence sentence(request);
  const auto topics = std::ranges::count_if(sentence.words, &memory::Word::has_content);
  constexpr int kMostTopics = 3;
  const bool follows_up = topics > 0 && topics <= kMostTopics && sentence.has(memory::kLinks);
  if (follows_up && !last.exchanges.empty()) point_to(last.exchanges.back().call, 0.5);
}

Task<> measure_cosines(std::vector<Fit>& fits, Model& model, const Setting& setting) {
  if (const Json::array_t& recalled = items_of(member(setting.recollection, "fits")); !recalled.empty()) {
    std::map<std::string_view, size_t> places;
    for (const Tool& tool : setting.tools) places.emplace(tool.name, places.size());
    for (Fit& fit : fits) fit.cosine = recalled.at(places.at(fit.tool->name)).get<double>();
  } else if (model.traits.local) {
    std::vector<std::string> texts;
    texts.reserve(fits.size());
    for (const Fit& fit : fits) texts.push_back(tool_in_words(*fit.tool));
    const Json cosines = co_await model.host.perform(
        "compare", Object().set("text", setting.transcript.current.prompt).set("others", texts));
    for (size_t i = 0; i < std::min(cosines.size(), fits.size()); ++i) fits[i].cosine = cosines[i].get<double>();
  }
  co_return {};
}

}  // namespace

std::vector<std::string> terms_of(const Tool& tool) {
  std::vector<std::string> terms;
  add_terms(terms, tool.name);
  add_terms(terms, tool.description);
  for (const auto& [name, node, required] : tool.parameters.parameters()) {
    add_terms(terms, name);
    if (node == nullptr) continue;
    add_terms(terms, text_of(*node, "description"));
    add_terms(terms, join(texts_of(*node, "enum"), " "));
  }
  return terms;
}

Task<std::vector<Fit>> measure_fits(Model& model, const Setting& setting, Tools tools) {
  std::vector<Fit> fits;
  for (const Tool& tool : tools) fits.push_back({&tool});
  measure_overlaps(fits, setting.transcript.current.prompt);
  measure_precedents(fits, setting.transcript);
  co_await measure_cosines(fits, model, setting);
  std::ranges::sort(
      fits, [](const Fit& a, const Fit& b) { return a.rank() != b.rank() ? a.rank() > b.rank() : a.tool < b.tool; });
  co_return fits;
}

}  // namespace pipit::small

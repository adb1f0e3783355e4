#include "agent/small/arguments.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "agent/small/mentions.h"
#include "base/text.h"
#include "prompt/worksheet.h"

namespace pipit::small {
namespace {

using Property = Schema::Property;

// Evidence is in nats: natural logs of the model's probabilities.

/// How much less likely than the model's own value one that was really said may be, and still replace it.
constexpr double kSaidBonus = 4;
/// How much likelier the request must make a value that it does not spell out, as "pounds" makes "GBP".
constexpr double kImplied = 1;
/// Below this, the model is guessing.
constexpr double kPlausible = -1.2;
/// Above this, and with no doubt that there is one, the value is common knowledge: a die has six sides.
constexpr double kCertain = -0.4;
/// How likely the model finds "null", when it doubts that the request has a value and when it does not.
constexpr double kDoubt = -2.5;
constexpr double kLittleDoubt = -3.5;
constexpr double kNoDoubt = -6;

struct Value {
  Json json;
  double likelihood = 0;
};

Mentions gather_mentions(const Transcript& transcript, const Tool& tool) {
  Mentions said;
  said.add(transcript.current.prompt);
  for (const auto* examples : {&transcript.pinned, &transcript.recalled}) {
    for (const auto& [prompt, call, score] : *examples) {
      if (call && call->tool == tool.name && said.share_of(prompt) == 1) said.add(dump(call->args));
    }
  }
  said.add(transcript.context);
  said.add(transcript.instructions);
  for (const Exchange& exchange : transcript.current.exchanges) said.add(exchange.observation);
  for (const Turn& turn : transcript.history) {
    said.add(turn.prompt);
    for (const Exchange& exchange : turn.exchanges) said.add(exchange.observation);
  }
  return said;
}

class Filler {
 public:
  Filler(Model& model, const Transcript& transcript, const Tool& tool)
      : model_(model),
        schema_(tool.parameters),
        said_(gather_mentions(transcript, tool)),
        sheet_(argument_worksheet(transcript, tool, transcript.current.prompt)),
        blank_sheet_(argument_worksheet(transcript, tool, kBlankRequest)) {
    purpose_.add(concat({join(memory::terms_of(tool.name), " "), " ", tool.description}));
  }

  Task<Arguments> run() {
    for (const Property& parameter : schema_.parameters()) {
      written_ += concat({written_.empty() ? "{" : ", ", dump(std::string(parameter.name)), ":"});
      const Json value = co_await fill(parameter);
      written_ += concat({" ", spaced(value)});
      if (!value.is_null() || (parameter.required && (types_of(parameter) & kNullType) != 0)) {
        filled_.values[std::string(parameter.name)] = value;
      } else if (parameter.required) {
        filled_.missing = parameter.name;
        break;
      }
    }
    drop_doubles();
    co_return std::move(filled_);
  }

 private:
  const Json& node_of(const Property& parameter) const {
    static const Json any_string = Object().set("type", "string");
    return parameter.node == nullptr ? any_string : *parameter.node;
  }
  Types types_of(const Property& parameter) const {
    return parameter.node == nullptr ? kStringType : schema_.types(*parameter.node);
  }

  /// Null when the request gives no value.
  Task<Json> fill(const Property& parameter) {
    const Types types = types_of(parameter) & ~kNullType;
    if (types == kBooleanType) co_return co_await fill_switch(parameter);
    const bool is_number = (types & ~kNumberType) == 0;
    const bool lacks_number = is_number && unused_numbers().empty();
    if (lacks_number && !parameter.required) co_return nullptr;
    if (lacks_number && said_.has_term("off") && co_await likelihood(sheet_, 0) > 2 * kPlausible) co_return 0;

    const double absent = co_await absence();
    if (!parameter.required && absent > std::log(0.8)) co_return nullptr;
    Grammar grammar;
    const std::string shape =
        parameter.node == nullptr ? grammar.any_string() : grammar.value(schema_, *parameter.node);
    Json own = co_await write(grammar, shape);
    keep_said_items(own, parameter);
    if (absent > kDoubt && is_echo(own, parameter)) co_return nullptr;
    if (is_said(own, parameter)) co_return own;

    const Value guess{own, own.is_null() ? -HUGE_VAL : co_await likelihood(sheet_, own)};
    const Value said = co_await best_said(parameter, is_number);
    const bool is_better = said.likelihood > std::max(guess.likelihood - kSaidBonus, absent);
    if (is_better && !is_echo(said.json, parameter)) co_return said.json;
    co_return co_await is_implied(guess, parameter, absent) ? own : Json();
  }

  /// Given a list to choose several from, a small model tends to copy the list.
  void keep_said_items(Json& value, const Property& parameter) const {
    const Json::array_t& listed = items_of(member(member(node_of(parameter), "items"), "enum"));
    if (!value.is_array() || listed.empty()) return;
    const auto is_whole = [&](const Json& item) { return item.is_string() && said_.share_of(as_text(item)) == 1; };
    Json::array_t said;
    std::ranges::copy_if(items_of(value), std::back_inserter(said), [&](const Json& it) { return said_.supports(it); });
    if (said.empty()) std::ranges::copy_if(listed, std::back_inserter(said), is_whole);
    if (!said.empty()) value = std::move(said);
  }

  /// Whether a text only repeats the question, as "my order" does for the id of an order.
  bool is_echo(const Json& value, const Property& parameter) const {
    if (!value.is_string() || node_of(parameter).contains("enum")) return false;
    const std::vector<std::string> own = content_terms(parameter.name);
    const std::vector<std::string> terms = content_terms(as_text(value));
    return std::ranges::all_of(
               terms,
               [&](const std::string& term) { return purpose_.has_term(term) || std::ranges::count(own, term) > 0; }) &&
           std::ranges::any_of(terms, [&](const std::string& term) { return std::ranges::count(own, term) > 0; });
  }

  /// An optional parameter may have taken the one mention that a required one came to need.
  void drop_doubles() {
    const std::vector<Property> parameters = schema_.parameters();
    for (const Property& parameter : parameters) {
      const Json& value = member(filled_.values, parameter.name);
      if (parameter.required || !value.is_string() || said_.count(value) != 1) continue;
      if (std::count(filled_.values.begin(), filled_.values.end(), value) > 1) {
        filled_.values.erase(std::string(parameter.name));
      }
    }
  }

  /// A code such as "EUR" may stand for a longer word that was said. A plain word may not.
  bool is_broken_word(const Json& value, const Property& parameter) const {
    if (!value.is_string() || node_of(parameter).contains("enum") || content_terms(as_text(value)).empty())
      return false;
    return std::ranges::all_of(as_text(value), [](char c) { return c >= 'a' && c <= 'z'; }) && said_.count(value) == 0;
  }

  /// One mention does not serve an optional parameter after it has served another.
  bool is_said(const Json& value, const Property& parameter) const {
    if (!said_.supports(value) || is_broken_word(value, parameter)) return false;
    const auto uses = std::count(filled_.values.begin(), filled_.values.end(), value);
    return parameter.required || uses == 0 || uses < said_.count(value);
  }

  std::vector<double> unused_numbers() const {
    std::vector<double> numbers = said_.numbers();
    for (const Json& value : filled_.values) {
      const auto used = value.is_number() ? std::ranges::find(numbers, value.get<double>()) : numbers.end();
      if (used != numbers.end()) numbers.erase(used);
    }
    return numbers;
  }

  /// The likeliest of the values that were really said: a listed one, a number, or a run of the request's words.
  Task<Value> best_said(const Property& parameter, bool is_number) {
    constexpr size_t kMaxCandidates = 8;
    std::vector<Json> candidates;
    const Json::array_t& listed = items_of(member(node_of(parameter), "enum"));
    if (!listed.empty()) {
      candidates = listed;
    } else if (is_number) {
      for (const double number : unused_numbers()) {
        const bool is_whole = number == std::trunc(number) && std::abs(number) < 1e15;
        if (is_whole) candidates.emplace_back(static_cast<int64_t>(number));
        if (!is_whole && (types_of(parameter) & kFractionType) != 0) candidates.emplace_back(number);
      }
    } else if (Grammar grammar; (types_of(parameter) & kStringType) != 0) {
      const std::string spans = said_.span_grammar(grammar);
      if (!spans.empty()) candidates.push_back(co_await write(grammar, spans));
    }
    std::erase_if(candidates, [&](const Json& value) { return !is_said(value, parameter); });
    candidates.resize(std::min(candidates.size(), kMaxCandidates));

    Value best{nullptr, -HUGE_VAL};
    for (const Json& candidate : candidates) {
      const double score = co_await likelihood(sheet_, candidate);
      if (score > best.likelihood) best = {candidate, score};
    }
    co_return best;
  }

  /// Whether a value that was not said follows from the request all the same.
  Task<bool> is_implied(const Value& guess, const Property& parameter, double absent) {
    const Json& node = node_of(parameter);
    if (parameter.required && !guess.json.is_null() && member(node, "default") == guess.json) co_return true;
    if (guess.likelihood < kPlausible || (!parameter.required && !node.contains("enum"))) co_return false;
    // A model is seldom this sure of a text that it made up, as it can be of a round number.
    const double no_doubt = guess.json.is_string() ? kLittleDoubt : kNoDoubt;
    if (parameter.required && guess.likelihood > kCertain && absent < no_doubt) co_return true;
    const double gain = guess.likelihood - co_await likelihood(blank_sheet_, guess.json);
    co_return gain > (parameter.required ? kImplied : 2 * kImplied);
  }

  Task<Json> fill_switch(const Property& parameter) {
    const int polarity = said_.polarity(parameter.name);
    if (!parameter.required && !is_switch_mentioned(parameter)) co_return nullptr;
    const auto scores = co_await model_.score(request(sheet_), {" true", " false"}, true);
    co_return scores[0][0] - scores[1][0] + kSaidBonus* polarity > 0;
  }

  /// Words that any request for this tool would hold say nothing about one of its switches.
  bool is_switch_mentioned(const Property& parameter) const {
    return std::ranges::any_of(content_terms(parameter.name), [&](const std::string& term) {
      return !purpose_.has_term(term) && said_.polarity(term) != 0;
    });
  }

  Request request(const Messages& sheet) const { return {.messages = sheet, .prefill = written_}; }

  Task<double> absence() { co_return (co_await model_.score(request(sheet_), {" null"}, true))[0][0]; }

  /// Of the value and of its ending there. Either mark may end it, so the likelier one counts.
  Task<double> likelihood(const Messages& sheet, const Json& value) {
    const std::string text = concat({" ", spaced(value)});
    double best = -HUGE_VAL;
    for (const auto& tokens : co_await model_.score(request(sheet), {text + ",", text + "}"})) {
      best = std::max(best, std::accumulate(tokens.begin(), tokens.end(), 0.0));
    }
    co_return best;
  }

  /// Null when the model does not finish the value.
  Task<Json> write(Grammar& grammar, const std::string& shape) {
    Request next = request(sheet_);
    next.grammar = grammar.text(concat({R"(" " ()", shape, ") [,}]"}));
    // A value is copied or derived from the request, so one much longer than that has run away.
    next.max_tokens = static_cast<int>(estimate_tokens(sheet_.back().content)) + kSpareTokens;
    const std::string text = (co_await model_.generate(std::move(next))).text;
    co_return parse_json(std::string_view(text).substr(0, text.size() - 1)).value_or(nullptr);
  }

  static constexpr int kSpareTokens = 200;

  Model& model_;
  const Schema& schema_;
  Mentions said_;
  /// The words of the tool's own name and description.
  Mentions purpose_;
  Messages sheet_;
  Messages blank_sheet_;
  std::string written_;
  Arguments filled_;
};

}  // namespace

Task<Arguments> fill_arguments(Model& model, const Transcript& transcript, const Tool& tool) {
  Filler filler(model, transcript, tool);
  co_return co_await filler.run();
}

}  // namespace pipit::small

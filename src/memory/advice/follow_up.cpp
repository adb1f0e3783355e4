#include "memory/advice/follow_up.h"

#include <algorithm>

namespace pipit::memory {
namespace {

constexpr size_t kMaxBareWords = 3;

/// Whether free text has taken in the request's own words, as "take them off" would for a shopping list.
bool swallows_order(const Interpretation& request) {
  const WordSet& copied = request.best().copied;
  for (size_t i = 0; i < request.sentence->words.size() && copied.count() > 1; ++i) {
    const Word& word = request.sentence->words[i];
    if (copied.test(i) && (word.is(kPronoun) || is_polar(word.term))) return true;
  }
  return false;
}

bool is_doubtful(const Interpretation& request) {
  return swallows_order(request) || request.is_negated || request.is_opposed || request.is_no_order ||
         request.reading.is_ambiguous;
}

/// The request's own arguments. A pronoun that the tagger took for a value is not one.
Json own_arguments(const Interpretation& request) {
  Json args = Json::object();
  for (const auto& [name, value] : members_of(request.best().args)) {
    const Expectation* expectation = request.knowledge->expectation(name);
    const bool is_text = value.is_string() && expectation->options.empty();
    if (!is_text || std::ranges::any_of(Sentence(as_text(value)).words, &Word::has_content)) args[name] = value;
  }
  return args;
}

/// Copies the previous call's values that the request leaves out. "And cheese" does not inherit the number of eggs.
bool carry(const Knowledge& knowledge, const ToolCall& previous, bool only_required, bool has_new_text, Json& args) {
  bool carried = false;
  for (const auto& [name, value] : members_of(previous.args)) {
    const Expectation* expectation = knowledge.expectation(name);
    if (expectation == nullptr || args.contains(name)) continue;
    if (!expectation->required && (only_required || (has_new_text && value.is_number()))) continue;
    // Only the same tool's switch means the same, and only a request with no verb of its own keeps it.
    if (expectation->has_opposites() && (only_required || knowledge.name() != previous.tool)) continue;
    args[name] = value;
    carried = true;
  }
  return carried;
}

std::optional<Json> if_valid(const Interpretation& request, Json args) {
  return request.is_valid(args) ? std::optional(std::move(args)) : std::nullopt;
}

}  // namespace

bool is_linked(const Sentence& sentence) {
  const auto is_first = [](const Word& word) { return word.has_content() || word.is(kLinks); };
  const auto first = std::ranges::find_if(sentence.words, is_first);
  const auto last = std::find_if(sentence.words.rbegin(), sentence.words.rend(), is_first);
  return first != sentence.words.end() && (first->is(kLinks) || last->is(kLinks));
}

std::optional<Json> continue_call(const Interpretation& request, const ToolCall& previous) {
  const Sentence& sentence = *request.sentence;
  const Knowledge& knowledge = *request.knowledge;
  if (is_doubtful(request) || request.strange.any() || knowledge.skill.calibration.familiar == 0) return std::nullopt;
  Json args = own_arguments(request);
  const bool is_same_tool = knowledge.name() == previous.tool;
  const bool has_verb = (request.reading.familiar | request.reading.unfamiliar).any();
  // Free text would take in anything at all.
  const bool has_text = args.size() == request.best().args.size() && request.best().copied.any();
  if ((has_text && !has_verb) || (args.empty() && (is_same_tool || !has_verb))) return std::nullopt;

  const bool refers = is_linked(sentence) || sentence.has(kPronoun);
  const bool keeps_all = !has_verb || (is_same_tool ? is_linked(sentence) : sentence.has(kPronoun));
  const bool carried = carry(knowledge, previous, !keeps_all, has_text, args);
  const bool continues = is_same_tool && (refers || !has_verb);
  if (!carried && !continues) return std::nullopt;
  return if_valid(request, std::move(args));
}

std::optional<Json> replace_text(const Interpretation& request, const ToolCall& previous) {
  const Sentence& sentence = *request.sentence;
  const Argument* text = nullptr;
  for (const Argument& argument : request.knowledge->skill.arguments) {
    const Expectation* expectation = request.knowledge->expectation(argument.name);
    if (argument.is_number() || argument.copied == 0 || !previous.args.contains(argument.name)) continue;
    if (expectation == nullptr || !expectation->options.empty()) continue;
    if (text != nullptr) return std::nullopt;
    text = &argument;
  }
  const std::vector<Word>& words = sentence.words;
  const size_t first = std::ranges::find_if(words, &Word::has_content) - words.begin();
  const size_t end = words.rend() - std::find_if(words.rbegin(), words.rend(), std::mem_fn(&Word::has_content));
  if (text == nullptr || first >= end || end - first > kMaxBareWords || !is_linked(sentence)) return std::nullopt;
  if (sentence.has(kNegates) || sentence.has(kPronoun) || sentence.has(kDescribes) || sentence.is_question()) {
    return std::nullopt;
  }
  for (size_t i = first; i < end; ++i) {
    if (!words[i].has_content() || words[i].number || is_polar(words[i].term)) return std::nullopt;
  }
  Json args = Object().set(text->name, text->copying.value(sentence, first, end));
  carry(*request.knowledge, previous, false, true, args);
  return if_valid(request, std::move(args));
}

}  // namespace pipit::memory

#include "deciding/pieces.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace pipit::deciding {
namespace {

constexpr size_t kMostPieces = 16;

bool refuses(const Part& part) { return part.kinds[Kind::refusal] + part.kinds[Kind::no] > 0.5F; }

/// A condition belongs to the request before it, whatever it sounds like by itself.
bool starts_request(const Utterance& message, const Part& part) {
  const bool is_condition = message.mark_of(part.span, Mark::condition) > 0.35F;
  return part.requests() + part.kinds[Kind::follow_up] > 0.5F && !is_condition;
}

bool has_value(const Json& args, const Json& value) {
  return std::ranges::any_of(args, [&](const Json& other) {
    return other == value || (other.is_array() && value.is_array() &&
                              std::ranges::all_of(value, [&](const Json& item) { return has_value(other, item); }));
  });
}

/// Whether the draft of the whole message already does all that the piece asks.
bool is_absorbed(const Weighing& piece, const Draft& whole) {
  const std::string text = piece.request.said.latest_text();
  const auto is_in_piece = [&](const std::string& leftover) { return text.contains(leftover); };
  const bool is_covered = std::ranges::none_of(whole.leftovers, is_in_piece);
  if (piece.advice != Weighing::Advice::act) return is_covered;
  const Draft& draft = *piece.draft;
  const auto is_held = [&](const ToolCall& call) {
    return std::ranges::any_of(whole.calls, [&](const ToolCall& other) {
      return std::ranges::all_of(call.args, [&](const Json& value) { return has_value(other.args, value); });
    });
  };
  const bool are_held = std::ranges::all_of(draft.calls, is_held);
  const auto is_carried = [](const Json& origin) { return origin == Json("previous-call"); };
  const bool says_nothing = std::ranges::all_of(draft.origins, is_carried);
  // "Who found it? Give me the details": the second only adds to the first.
  const bool only_adds = std::ranges::any_of(draft.origins, is_carried) && is_covered &&
                         piece.request.said.latest_kind(Kind::follow_up) < 0.5F;
  if (draft.profile == whole.profile) return only_adds || are_held || says_nothing;
  // "I need a hotel in Porto. Book two rooms": the search is only the booking's start.
  return draft.profile->changes < 0.5F && !draft.calls[0].args.empty() && are_held;
}

}  // namespace

void take_as_name(Utterance& message) {
  Part part{.span = {0, message.text.size()}, .clock = message.parts.front().clock};
  part.kinds.of[static_cast<size_t>(Kind::detail)] = 1;
  message.parts = {part};
  if (!message.has_marks()) return;
  WordLabels thing;
  thing.marks.of[static_cast<size_t>(Mark::thing)] = 1;
  std::ranges::fill(message.labels, thing);
  message.mentions = {{part.span, Mark::thing, 1}};
  message.values.clear();
}

float agreement_of(const Utterance& message) {
  const bool adds = std::ranges::any_of(message.mentions, [](const Mention& it) { return it.mark != Mark::back; });
  const auto objects = [](const Part& part) { return refuses(part) || part.kinds[Kind::correction] > 0.5F; };
  return adds || std::ranges::any_of(message.parts, objects) ? 0 : message.latest_kind(Kind::yes);
}

bool only_refuses(const Utterance& message) {
  const auto asks = [](const Part& part) { return part.requests() + part.leans() > 0.5F; };
  return std::ranges::any_of(message.parts, refuses) && std::ranges::none_of(message.parts, asks);
}

Utterance without_refusals(const Utterance& message) {
  const bool stands_alone = message.head().requests() > 0.5F && message.latest_mark(Mark::back) < 0.5F;
  if (!stands_alone || std::ranges::none_of(message.parts, refuses)) return message;
  Utterance rest;
  for (const Part& part : message.parts) {
    if (!refuses(part)) rest.append(message, part);
  }
  return rest;
}

void append_message(Utterance& request, const Utterance& message, int age, const std::string& asked) {
  for (Part part : message.parts) {
    part.age = age;
    part.asked = asked;
    request.append(message, part);
  }
}

std::vector<Utterance> pieces_of(const Utterance& message) {
  std::vector<Utterance> pieces(1);
  bool has_request = false;
  for (const Part& part : message.parts) {
    if (starts_request(message, part) && std::exchange(has_request, true)) pieces.emplace_back();
    pieces.back().append(message, part);
  }
  if (pieces.size() > kMostPieces) fail("limit", "The message holds more than 16 requests. Send them in several.");
  return pieces;
}

bool leaves_nothing(const Weighing& whole, const std::vector<Utterance>& pieces) {
  const auto names_something = [](const Utterance& piece) { return !piece.mentions.empty(); };
  return whole.advice == Weighing::Advice::act && whole.draft->leftovers.empty() &&
         whole.draft->profile->changes < 0.5F && std::ranges::all_of(pieces, names_something);
}

bool are_separate(const Weighing& whole, const std::vector<Weighing>& pieces) {
  const auto is_offered = [](const Weighing& piece) {
    return piece.advice == Weighing::Advice::ask && piece.draft->is_whole();
  };
  if (!std::ranges::contains(pieces, Weighing::Advice::act, &Weighing::advice)) {
    return whole.advice == Weighing::Advice::decline && std::ranges::any_of(pieces, is_offered);
  }
  if (whole.advice == Weighing::Advice::decline) return true;
  // "I love jazz trios. Can you find me some?" is one search, though each sentence would make one.
  const auto is_same_tool = [&](const Weighing& piece) {
    return piece.draft && piece.draft->profile == whole.draft->profile;
  };
  const bool is_lookup = whole.advice == Weighing::Advice::act && whole.draft->profile->changes < 0.5F;
  if (is_lookup && whole.draft->leftovers.empty() && std::ranges::all_of(pieces, is_same_tool)) return false;
  const auto is_ready = [](const Weighing& piece) { return piece.advice == Weighing::Advice::act; };
  if (whole.advice == Weighing::Advice::ask && whole.draft->is_whole() && std::ranges::all_of(pieces, is_ready))
    return true;
  return !std::ranges::all_of(pieces, [&](const Weighing& piece) { return is_absorbed(piece, *whole.draft); });
}

}  // namespace pipit::deciding

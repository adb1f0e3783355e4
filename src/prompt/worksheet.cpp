#include "prompt/worksheet.h"

#include <algorithm>

#include "base/text.h"

namespace pipit {
namespace {

using Role = Message::Role;

struct Lesson {
  std::string_view question;
  std::string_view answer;
};

constexpr Lesson kPurposeLessons[] = {
    {"the cat is hungry", "Give a pet its food."},
    {"How high will the water be in Dover?", "Get the height of the tide at a harbour."},
    {"hey, nice to meet you", "None, this is small talk."},
    {"I need a big van in Porto for two days", "Rent a van in a given town."},
};

constexpr Lesson kArgumentLessons[] = {
    {"Function rent_van: Rent a van.\n"
     "- town (string): Town and country, such as 'Lyon, France'.\n"
     "- days (integer): How many days.\n"
     "- start (string, optional): First day, as YYYY-MM-DD.\n"
     "- insured (boolean, optional): Whether to add insurance.\n"
     "- size (\"small\"|\"large\", optional): Size of the van.\n\n"
     "Request: I need a big van in Porto from May 3rd 2021, for two days.",
     R"({"town": "Porto, Portugal", "days": 2, "start": "2021-05-03", "insured": null, "size": "large"})"},
    {"Request: can I rent a van?", R"({"town": null, "days": null, "start": null, "insured": null, "size": null})"},
    {"Function leave_note: Leave a note for the next shift.\n- text (string)\n\n"
     "Request: please note that the freezer is broken",
     R"({"text": "the freezer is broken"})"},
    {"Function paint.mix: Mix a paint.\n"
     "- brand (string): The maker.\n"
     "- colors (list of string): Colors to mix.\n"
     "- litres (number, optional): Amount of paint.\n"
     "- finish (string, optional): The finish. Default is matte.\n"
     "- glitter (boolean, optional): Add glitter.\n\n"
     "Request: Mix 2.5 litres of the red and white Golden Oak paints, without glitter",
     R"({"brand": "Golden Oak", "colors": ["red", "white"], "litres": 2.5, "finish": null, "glitter": false})"},
};

Messages solved(std::string_view task, std::span<const Lesson> lessons) {
  Messages messages{{Role::system, std::string(task)}};
  for (const auto& [question, answer] : lessons) {
    messages.push_back({Role::user, std::string(question)});
    messages.push_back({Role::assistant, std::string(answer)});
  }
  return messages;
}

/// What else the arguments may come from.
std::string background(const Transcript& transcript) {
  std::string known = transcript.context.empty() ? "" : concat({"Context: ", transcript.context, "\n"});
  for (const Exchange& done : transcript.current.exchanges) {
    if (!done.call) continue;
    known +=
        concat({"Already done: ", done.call->tool, " ", spaced(done.call->args), " gave ", done.observation, "\n"});
  }
  return known;
}

/// Pinned and recalled examples without their copies, then the conversation so far.
std::vector<Example> precedents(const Transcript& transcript) {
  std::vector<Example> examples = transcript.pinned;
  for (const Example& example : transcript.recalled) {
    if (examples.empty() || examples.back().prompt != example.prompt) examples.push_back(example);
  }
  for (const Turn& turn : transcript.history) {
    examples.push_back({turn.prompt, turn.exchanges.empty() ? std::nullopt : turn.exchanges.front().call});
  }
  return examples;
}

std::string type_in_words(const Schema& schema, const Json* node, int depth = 0) {
  constexpr int kDeepest = 3;
  if (node == nullptr || depth > kDeepest) return "any";
  if (const Json* target = schema.target(*node)) return type_in_words(schema, target, depth + 1);
  std::vector<std::string> parts;
  for (const Json& value : items_of(member(*node, "enum"))) parts.push_back(dump(value));
  for (const char* keyword : {"anyOf", "oneOf"}) {
    for (const Json& branch : items_of(member(*node, keyword)))
      parts.push_back(type_in_words(schema, &branch, depth + 1));
  }
  if (!parts.empty()) return join(parts, "|");
  for (const auto& [name, inner] : members_of(member(*node, "properties"))) {
    parts.push_back(concat({"\"", name, "\": ", type_in_words(schema, &inner, depth + 1)}));
  }
  if (!parts.empty()) return concat({"{", join(parts, ", "), "}"});
  const std::string& type = text_of(*node, "type");
  if (type == "array") return concat({"list of ", type_in_words(schema, find_member(*node, "items"), depth + 1)});
  if (const Json* only = find_member(*node, "const")) return dump(*only);
  return type.empty() ? join(texts_of(*node, "type"), "|") : type;
}

}  // namespace

std::string_view summary_of(const Tool& tool) {
  constexpr size_t kMaxBytes = 140;
  const std::string_view text = trim(tool.description.empty() ? tool.name : tool.description);
  const size_t stop = text.find(". ");
  const std::string_view sentence = text.substr(0, std::min(text.find('\n'), stop == text.npos ? stop : stop + 1));
  return sentence.size() <= kMaxBytes ? sentence : head(sentence, std::min(kMaxBytes, sentence.rfind(' ', kMaxBytes)));
}

Messages purpose_worksheet(std::string_view request) {
  Messages messages = solved("Say what kind of function each request needs.", kPurposeLessons);
  messages.push_back({Role::user, std::string(request)});
  return messages;
}

Messages argument_worksheet(const Transcript& transcript, const Tool& tool, std::string_view request) {
  const std::vector<Schema::Property> parameters = tool.parameters.parameters();
  std::string heading = transcript.instructions.empty() ? "" : concat({transcript.instructions, "\n\n"});
  heading += concat({"Function ", tool.name, ": ", tool.description, "\n"});
  for (const auto& [name, node, required] : parameters) {
    const std::string type = type_in_words(tool.parameters, node);
    const std::string_view description = node == nullptr ? std::string_view() : text_of(*node, "description");
    heading += concat({"- ", name, " (", type.empty() ? "string" : type, required ? ")" : ", optional)",
                       description.empty() ? "" : ": ", description, "\n"});
  }
  heading += "\n";

  Messages messages = solved(
      "Fill in the function's arguments from the request. Write null for an argument that the request does not give.",
      kArgumentLessons);
  for (const auto& [prompt, call, score] : precedents(transcript)) {
    if (!call || call->tool != tool.name) continue;
    Object args;
    for (const Schema::Property& parameter : parameters) args.set(parameter.name, member(call->args, parameter.name));
    messages.push_back({Role::user, concat({std::exchange(heading, {}), "Request: ", prompt})});
    messages.push_back({Role::assistant, spaced(args)});
  }
  messages.push_back({Role::user, concat({heading, background(transcript), "Request: ", request})});
  return messages;
}

}  // namespace pipit

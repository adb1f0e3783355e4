// Learns a form of call from what a chat template makes of a sample: `TemplateSample` in bindings/model.ts.
#include "prompt/trained_form.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "effects/model.h"
#include "parser/reply.h"

namespace pipit {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

/// Cuts a text at known parts of it, from the left.
class Cutter {
 public:
  explicit Cutter(std::string_view text) : rest_(text) {}

  /// What comes before `part`. Moves past both.
  std::string_view through(std::string_view part) {
    const size_t at = rest_.find(part);
    found_all_ = found_all_ && at != kNowhere;
    if (at == kNowhere) return {};
    const std::string_view before = rest_.substr(0, at);
    rest_.remove_prefix(at + part.size());
    return before;
  }

  std::string_view rest() const { return rest_; }
  bool found_all() const { return found_all_; }

 private:
  std::string_view rest_;
  bool found_all_ = true;
};

/// Each rendering from the end of the request on.
struct Sample {
  explicit Sample(given::TemplateSample shown)
      : tool(shown.tool()),
        args(shown.args()),
        answer(shown.answer()),
        result(shown.result()),
        asked(after_request(shown, shown.asked())),
        answered(after_request(shown, shown.answered())),
        called(after_request(shown, shown.called())) {}

  static std::string_view after_request(given::TemplateSample shown, std::string_view prompt) {
    Cutter cutter(prompt);
    cutter.through(shown.request());
    return cutter.found_all() ? cutter.rest() : "";
  }

  std::string_view tool;
  const Json& args;
  std::string_view answer, result;
  std::string_view asked, answered, called;
};

/// Where the model's own words begin in the rendering with a call.
size_t reply_start(const Sample& sample) {
  if (sample.called.starts_with(sample.asked)) return sample.asked.size();
  // A past turn may lack the empty reasoning that the prompt ends with. An answer's turn is laid out alike.
  const size_t shared = shared_start(sample.called, sample.answered);
  const size_t open = sample.called.substr(0, shared).find_last_of("<>");
  return open != kNowhere && sample.called[open] == '<' ? open : shared;
}

/// Divides what precedes the name after its first mark that opens anything.
void learn_opening(std::string_view lead, Frame& frame) {
  size_t start = lead.find_first_of("<[");
  while (start != kNowhere && lead.substr(start).starts_with("</")) start = lead.find_first_of("<[", start + 1);
  size_t end = std::ranges::find_if(lead, is_letter) - lead.begin();
  if (start != kNowhere) end = std::min(lead.find_first_of(">]", start), lead.size() - 1) + 1;
  if (trim(lead.substr(0, end)).empty()) end = lead.size();
  frame.opening = lead.substr(0, end);
  frame.before_name = lead.substr(end);
}

/// The start of `after` that belongs to the call: a closing tag for each in `lead`, and none that ends any turn.
std::string_view call_end(std::string_view after, std::string_view lead, const Sample& sample) {
  auto open = std::ranges::count(lead, '<');
  for (size_t end = 0;;) {
    const std::string_view tag = first_tag(after.substr(end));
    const size_t at = tag.empty() ? after.find(sample.result) : tag.data() - after.data();
    if (open == 0 || tag.empty() || sample.answered.contains(tag)) {
      return after.substr(0, end > 0 ? end : after.substr(0, at).find_last_not_of(" \n") + 1);
    }
    end = at + tag.size();
    --open;
  }
}

/// The longest end that two texts share, short of a tag's last bracket.
std::string_view shared_end(std::string_view a, std::string_view b) {
  const auto size = static_cast<size_t>(std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
  const std::string_view shared = tail(a, size);
  return shared.substr(shared.starts_with('>') ? 1 : 0);
}

/// Reads arguments that are not one JSON object, and moves past them. The sample's are a text, a number, a list
/// and a number, in that order.
bool learn_notation(const Json& args, Cutter& call, Frame& frame) {
  const Json::object_t& members = members_of(args);
  if (members.size() != 4 || !members.front().second.is_string()) return false;
  auto next = members.begin();
  const std::string_view first = call.through(next->first);
  const std::string_view before_text = call.through(as_text(next->second));
  const std::string_view after_text = call.through((++next)->first);
  const std::string_view before_number = call.through(dump(next->second));
  const std::string_view after_number = call.through((++next)->first);
  const std::string list = spaced(next->second);
  const bool nests_json = call.through((++next)->first).contains(list);
  call.through(dump(next->second));
  if (!call.found_all() || !after_text.ends_with(after_number)) return false;

  const std::string_view before_key = shared_end(first, after_number);
  const std::string_view between = after_number.substr(0, after_number.size() - before_key.size());
  const std::string after_value(between.substr(0, shared_start(between, call.rest())));
  call.through(after_value);
  frame.before_args = first.substr(0, first.size() - before_key.size());
  frame.notation = {.is_json = false,
                    .before_key = std::string(before_key),
                    .value = {std::string(before_number), after_value},
                    .separator = std::string(between.substr(after_value.size())),
                    .nests_json = nests_json};
  const std::string_view quote = after_text.substr(0, after_text.size() - after_number.size());
  if (quote == "\"" || quote == "'") return true;
  frame.notation.text = {std::string(before_text), concat({quote, after_value})};
  return !first_tag(frame.notation.text->after).empty();
}

std::optional<Frame> learn_call(const Sample& sample) {
  Frame frame;
  Cutter call(sample.called.substr(reply_start(sample)));
  const std::string_view lead = call.through(sample.tool);
  learn_opening(lead, frame);
  if (const std::string json = spaced(sample.args); call.rest().contains(json)) {
    frame.before_args = call.through(json);
  } else if (!learn_notation(sample.args, call, frame)) {
    return std::nullopt;
  }
  frame.end = call_end(call.rest(), lead, sample);
  return frame;
}

/// Some templates list tools and never write a call. Their listings give them away, and their makers' docs the form.
std::optional<Frame> documented_call(std::string_view listing) {
  constexpr const char* kArguments = R"(", "arguments": )";
  if (listing.contains("<tool_call>\n{\"name\"")) {
    return Frame{"<tool_call>", "\n{\"name\": \"", kArguments, "}\n</tool_call>"};
  }
  if (listing.contains("<|/tool|>")) return Frame{"<|tool_call|>", R"([{"name": ")", kArguments, "}]<|/tool_call|>"};
  if (!listing.contains("List of tools: ")) return std::nullopt;
  return Frame{"<|tool_call_start|>", "[", "(", ")]<|tool_call_end|>", {false, "", {"="}}};
}

/// A result that the template puts in a user's turn is written there by us. Any other goes to it in the tool's role.
void learn_result(const Sample& sample, bool shows_call, Frame& frame) {
  Cutter plain(sample.answered);
  plain.through(sample.answer);
  const std::string_view user_start = trim(plain.through(sample.result));
  Cutter called(sample.called);
  const std::string_view before = called.through(sample.result);
  if (!called.found_all()) return;
  const size_t turn = before.rfind(user_start);
  if (!plain.found_all() || turn == kNowhere || !called.rest().ends_with(plain.rest())) {
    frame.has_tool_role = true;
    frame.template_writes_calls = shows_call;
    return;
  }
  const std::string_view opening = before.substr(turn + user_start.size());
  const std::string_view closing = called.rest().substr(0, called.rest().size() - plain.rest().size());
  frame.before_result = opening.substr(std::min(opening.find_first_not_of(" \n"), opening.size()));
  frame.after_result = closing.substr(0, closing.find_last_not_of(" \n") + 1);
}

/// Whether calls in this frame are read as they were written, with nothing repaired and nothing left over.
bool reads_back(const Frame& frame) {
  const std::vector<Tool> tools = read_tools(*parse_json(
      R"([{"name":"f","parameters":{"properties":{"a":{"type":"string"},"b":{"type":"integer"},"c":{"type":"array"}}}}])"));
  return std::ranges::all_of(*parse_json(R"([{}, {"a":"1", "b":2, "c":["x"]}])"), [&](const Json& args) {
    const Reply reply = parse_reply(write_call(Form(frame), {"f", args}), tools, {.repair = false});
    return reply.calls.size() == 1 && same_value(reply.calls.front().args, args) && reply.thought.empty();
  });
}

std::optional<Frame> learn(given::TemplateSample shown) {
  const Sample sample(shown);
  if (sample.asked.empty()) return std::nullopt;
  const std::string_view before_result = sample.called.substr(0, sample.called.find(sample.result));
  const bool shows_call = before_result.contains(sample.tool);
  std::optional<Frame> frame = shows_call ? learn_call(sample) : documented_call(shown.asked());
  if (!frame || frame->opening.empty() || !reads_back(*frame)) return std::nullopt;
  learn_result(sample, shows_call, *frame);
  return frame;
}

}  // namespace

Form trained_form(const Json& model_traits) {
  const given::KnownTraits traits(model_traits);
  // Forms point into this, so nothing leaves it. It grows only with each template that a process loads.
  static std::map<std::string, std::optional<Frame>> learned;
  if (const given::TemplateSample sample = traits.template_sample()) {
    const auto [entry, is_new] = learned.try_emplace(sample.asked() + sample.called());
    if (is_new) entry->second = learn(sample);
    if (entry->second) return Form(*entry->second);
  }
  // SmolLM2 was trained on calls, though its template knows nothing of tools.
  return traits.chat_template().contains("SmolLM") ? Form::smollm : Form::json;
}

}  // namespace pipit

// Which JSON values are calls, and which of their members are the arguments.
#include <algorithm>
#include <array>

#include "base/text.h"
#include "parser/forms.h"

namespace pipit::parser {
namespace {

using Member = Json::object_t::value_type;

constexpr auto kNameKeys =
    std::to_array<std::string_view>({"tool", "tool_name", "tool_call", "function_name", "name", "function", "action"});
/// How many of those, from the first, say "call" by themselves. Plain data has the others too.
constexpr size_t kSureNameKeys = 4;
constexpr auto kArgumentKeys = std::to_array<std::string_view>(
    {"args", "arguments", "parameters", "params", "input", "action_input", "tool_input", "tool_args"});
constexpr auto kWrapperKeys = std::to_array<std::string_view>(
    {"tool_call", "tool_calls", "function", "function_call", "tool", "call", "action", "content"});
/// Members that servers put beside a call.
constexpr auto kLabelKeys = std::to_array<std::string_view>({"id", "call_id", "type", "index", "role"});
constexpr int kMaxWrappers = 4;

Json::object_t& members(Json& object) { return object.get_ref<Json::object_t&>(); }

const Schema::Property* find_parameter(const std::vector<Schema::Property>& parameters, std::string_view name) {
  const auto found = std::ranges::find(parameters, name, &Schema::Property::name);
  return found == parameters.end() ? nullptr : &*found;
}

/// A tool's definition, which a model may show, has the same keys as a call.
bool is_definition(const Json& object) {
  return member(object, "description").is_string() && member(member(object, "parameters"), "properties").is_object();
}

/// Sorts the members of one call into its name, its thought and its arguments.
class CallObject {
 public:
  CallObject(Json& object, const Member& name, const Tool* tool, Attempt& attempt)
      : object_(object), name_(name), tool_(tool), attempt_(attempt) {
    if (tool != nullptr) parameters_ = tool->parameters.parameters();
  }

  Draft read() {
    const Member* thought = find_thought();
    if (thought != nullptr) attempt_.thought = as_text(thought->second);
    for (Member& entry : members(object_)) {
      if (&entry != &name_ && &entry != thought) rest_.push_back(&entry);
    }
    Draft draft{as_text(name_.second)};
    Member* holder = find_holder();
    if (holder != nullptr) unpack(holder->second, draft.arguments);
    for (Member* entry : rest_) {
      if (entry == holder || is_label(*entry, holder != nullptr)) continue;
      if (holder != nullptr) attempt_.in.note("moved a stray member into the arguments");
      append_member(draft.arguments.named, entry->first, std::move(entry->second));
    }
    return draft;
  }

 private:
  bool declares(std::string_view name) const { return find_parameter(parameters_, name) != nullptr; }

  /// A tool may have a parameter of this name too. Ours comes before the tool's name.
  const Member* find_thought() const {
    const Json::object_t& all = members(object_);
    const auto is_thought = [](const Member& entry) { return entry.first == "thought" && entry.second.is_string(); };
    const auto first = std::ranges::find_if(all, is_thought);
    if (first == all.end()) return nullptr;
    const Schema::Property* parameter = find_parameter(parameters_, "thought");
    const bool is_given_elsewhere = std::ranges::any_of(all, [&](const Member& entry) {
      return &entry != &*first && (entry.first == "thought" || is_holder_key(entry.first));
    });
    const bool is_ours = parameter == nullptr || is_given_elsewhere || (!parameter->required && &*first < &name_);
    return is_ours ? &*first : nullptr;
  }

  bool is_holder_key(std::string_view key) const { return std::ranges::contains(kArgumentKeys, key) && !declares(key); }

  bool is_label(const Member& entry, bool is_nested) const {
    if (entry.first == "type" && entry.second.is_string() && as_text(entry.second) == "function") {
      return is_nested || !declares("type");
    }
    return is_nested && std::ranges::contains(kLabelKeys, entry.first) && !declares(entry.first);
  }

  /// The member that holds the arguments, or null when they stand beside the name.
  Member* find_holder() const {
    for (Member* entry : rest_) {
      if (is_holder_key(entry->first) && can_hold(entry->second)) return entry;
    }
    const auto is_argument = [&](const Member* entry) { return !is_label(*entry, true); };
    if (std::ranges::count_if(rest_, is_argument) != 1) return nullptr;
    Member* only = *std::ranges::find_if(rest_, is_argument);
    if (tool_ == nullptr || !std::ranges::contains(kArgumentKeys, only->first) || !only->second.is_object())
      return nullptr;

    // The tool has a parameter of this very name. The member holds the arguments unless only the other reading fits.
    const Schema& schema = tool_->parameters;
    const bool is_flat = !schema.check_arguments(only->second).empty() &&
                         schema.check_arguments(Object().set(only->first, only->second)).empty();
    return is_flat ? nullptr : only;
  }

  bool can_hold(const Json& value) const {
    if (value.is_object() || value.empty() || !parameters_.empty()) return true;
    return value.is_string() && (trim(as_text(value)).empty() || trim(as_text(value)).starts_with('{'));
  }

  void unpack(Json& held, Arguments& arguments) {
    const std::string_view text = held.is_string() ? trim(as_text(held)) : "";
    if (held.is_object()) {
      arguments.named = std::move(held);
    } else if (text.starts_with('{')) {
      Cursor inner{text};
      arguments.named = LiteralReader(inner, Dialect::json).value();
      if (!inner.done()) inner.expected("the end of the arguments");
      for (const std::string& repair : inner.repairs) attempt_.in.note(repair);
      attempt_.in.fail(inner.fault);
    } else if (held.is_array()) {
      arguments.positional = std::move(held.get_ref<Json::array_t&>());
    } else if (!held.is_null() && !(held.is_string() && text.empty())) {
      arguments.positional.push_back(std::move(held));
    }
  }

  Json& object_;
  const Member& name_;
  const Tool* tool_;
  Attempt& attempt_;
  std::vector<Schema::Property> parameters_;
  std::vector<Member*> rest_;
};

class EnvelopeReader {
 public:
  EnvelopeReader(const Toolbox& tools, Attempt& attempt) : tools_(tools), attempt_(attempt) {}

  bool read(Json& value, int wrappers) {
    if (wrappers > kMaxWrappers) return false;
    if (value.is_array()) return read_list(value, wrappers);
    if (!value.is_object() || (!is_tagged() && is_definition(value))) return false;
    return read_named(value) || read_wrapped(value, wrappers) || read_keyed(value) || read_nameless(value);
  }

 private:
  bool is_tagged() const { return attempt_.form == Attempt::Form::tagged; }

  bool read_list(Json& list, int wrappers) {
    if (list.empty() || !read(list[0], wrappers + 1)) return false;
    for (size_t i = 1; i < std::min(list.size(), kMaxCalls + 1); ++i) {
      if (!read(list[i], wrappers + 1)) attempt_.in.fail("Each item in the list must be a call, with a tool's name.");
    }
    return true;
  }

  static bool has_arguments(const Json& object) {
    return std::ranges::any_of(members_of(object), [](const Member& entry) {
      return std::ranges::contains(kArgumentKeys, entry.first) &&
             (entry.second.is_object() || entry.first == "arguments");
    });
  }

  bool read_named(Json& object) {
    const Member* chosen = nullptr;
    const Tool* tool = nullptr;
    for (size_t rank = 0; rank < kNameKeys.size() && tool == nullptr; ++rank) {
      const auto entry = members(object).find(kNameKeys[rank]);
      if (entry == members(object).end() || !entry->second.is_string()) continue;
      const bool is_sure = is_tagged() || rank < kSureNameKeys || has_arguments(object);
      // With an invented "tool", a "name" beside it is an argument, even if some tool is called that.
      if (chosen != nullptr && chosen->first != "name") break;
      tool = is_sure ? tools_.resolve(as_text(entry->second)) : tools_.find(as_text(entry->second));
      if (tool != nullptr || (is_sure && chosen == nullptr)) chosen = &*entry;
    }
    if (chosen != nullptr) attempt_.drafts.push_back(CallObject(object, *chosen, tool, attempt_).read());
    return chosen != nullptr;
  }

  /// `{"tool_call": {...}}` and the like, where the call may also be JSON in a string.
  bool read_wrapped(Json& object, int wrappers) {
    Json* inner = nullptr;
    for (auto& [key, value] : members(object)) {
      if (value.is_null() || key == "thought" || std::ranges::contains(kLabelKeys, key)) continue;
      if (key == "content" && find_member(object, "tool_calls") != nullptr) continue;
      if (inner != nullptr || !std::ranges::contains(kWrapperKeys, key)) return false;
      inner = &value;
    }
    if (inner == nullptr) return false;
    if (attempt_.thought.empty()) attempt_.thought = text_of(object, "thought");
    if (!inner->is_string()) return read(*inner, wrappers + 1);
    std::optional<Json> decoded = read_literal(as_text(*inner));
    if (!decoded || !read(*decoded, wrappers + 1)) return false;
    attempt_.in.note("took the call out of a string");
    return true;
  }

  /// `{"dim": {"room": "den"}}`.
  bool read_keyed(Json& object) {
    if (object.size() != 1) return false;
    auto& [name, arguments] = members(object).front();
    if (!arguments.is_object() || tools_.find(name) == nullptr) return false;
    attempt_.drafts.push_back({name, {std::move(arguments)}});
    return true;
  }

  bool read_nameless(const Json& object) {
    const bool is_call = find_member(object, "thought") != nullptr || member(object, "arguments").is_object();
    if (is_call) attempt_.drafts.emplace_back();
    return is_call;
  }

  const Toolbox& tools_;
  Attempt& attempt_;
};

}  // namespace

bool read_envelope(Json& value, const Toolbox& tools, Attempt& attempt) {
  return EnvelopeReader(tools, attempt).read(value, 0);
}

}  // namespace pipit::parser

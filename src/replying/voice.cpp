#include "replying/voice.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "effects/actions.h"
#include "language/words.h"
#include "schema/values.h"

namespace pipit::replying {
namespace {

constexpr size_t kMostValueBytes = 2000;

Localiser host_localiser = nullptr;

/// Replaces each `{slot}` in one pass, so that braces in what fills them stay text.
template <typename Filler>
std::string fill(std::string_view phrase, const Filler& filler) {
  std::string text;
  for (size_t close = 0; (close = phrase.find('}', phrase.find('{'))) != std::string_view::npos;) {
    const size_t open = phrase.find('{');
    text += concat({phrase.substr(0, open), filler(phrase.substr(open + 1, close - open - 1))});
    phrase.remove_prefix(close + 1);
  }
  return concat({text, phrase});
}

void check_phrase(const std::string& lang, const std::string& name, const std::string& phrase) {
  const std::string& english = text_of(member(language_named("en").table, "phrases"), name);
  const std::string place = concat({"phrases.", lang, ".", name});
  if (english.empty()) fail("invalid-option", concat({place, " is no phrase. docs/replying.md lists them."}));
  fill(phrase, [&](std::string_view slot) {
    if (english.contains(concat({"{", slot, "}"}))) return slot;
    fail("invalid-option", concat({place, " has no slot {", slot, "}. In English it is: ", english}));
  });
}

/// What an option gives for a language, and over that for the whole tag.
Json texts_for(given::Unchecked option, std::string_view lang) {
  Json texts = Json::object();
  for (const std::string_view tag : {primary_subtag(lang), lang}) {
    for (const auto& [name, text] : members_of(member(option.value, tag))) texts[name] = text;
  }
  return texts;
}

void check_texts(given::Unchecked unchecked) {
  const auto& [option, given] = unchecked;
  bool is_sound = given.is_null() || given.is_object();
  for (const auto& [lang, texts] : members_of(given)) {
    is_sound &= texts.is_object();
    for (const auto& [name, text] : members_of(texts)) {
      is_sound &= text.is_string();
      if (is_sound && option == "phrases") check_phrase(lang, name, as_text(text));
    }
  }
  if (is_sound) return;
  fail("invalid-option", concat({option, R"( must hold texts by language, as in { en: { name: "text" } }.)"}));
}

bool is_iso_date(std::string_view text) {
  const auto starts_like = [&](std::string_view shape) {
    const auto fits = [](char c, char wanted) { return wanted == '0' ? is_digit(c) : c == wanted; };
    return std::ranges::equal(text.substr(0, shape.size()), shape, fits);
  };
  constexpr std::string_view kDate = "0000-00-00";
  if (text.size() == kDate.size()) return starts_like(kDate);
  return (starts_like("0000-00-00T00:00") || starts_like("0000-00-00 00:00")) &&
         text.find_first_not_of("0123456789:.Z+-", kDate.size() + 1) == std::string_view::npos;
}

}  // namespace

void set_localiser(Localiser localiser) { host_localiser = localiser; }

Voice::Voice(const Json& json, const std::vector<std::string_view>& messages) {
  const given::SettingInput input(json);
  lang_ = input.lang().empty() ? language_of(messages).code() : input.lang();
  language_ = &language_named(lang_);
  time_zone_ = input.clock().time_zone();
  labels_ = texts_for(input.labels(), lang_);
  phrases_ = texts_for(input.phrases(), lang_);
  check_texts(input.labels());
  check_texts(input.phrases());
}

std::string Voice::say(std::string_view phrase, Slots slots) const {
  const Json& phrases = find_member(phrases_, phrase) != nullptr ? phrases_ : member(language_->table, "phrases");
  return std::string(trim(fill(text_of(phrases, phrase), [&](std::string_view slot) {
    const auto* found = std::ranges::find(slots, slot, &Slots::value_type::first);
    return found == slots.end() ? std::string_view() : found->second;
  })));
}

const std::string& Voice::label(std::string_view name, std::string_view owner) const {
  const std::string& own = text_of(labels_, concat({owner, ".", name}));
  return own.empty() ? text_of(labels_, name) : own;
}

std::string Voice::name(std::string_view name, std::string_view owner) const {
  const std::string& given = label(name, owner);
  return given.empty() ? show(to_lower(spaced_name(name))) : given;
}

std::string Voice::show(const Json& value) const {
  if (value.is_null()) return say("none");
  if (value.is_boolean()) return say(value.get<bool>() ? "yes" : "no");
  // A whole number may be a year or a code, which take no separators.
  const bool is_local = value.is_string() ? is_iso_date(as_text(value))
                                          : value.is_number() && std::trunc(value.get<double>()) != value.get<double>();
  std::string text = is_local && host_localiser != nullptr ? host_localiser(lang_, time_zone_, value) : "";
  if (text.empty()) text = value.is_string() ? abbreviate(trim(as_text(value)), kMostValueBytes) : canonical(value);
  std::ranges::replace_if(text, is_space, ' ');
  return text;
}

}  // namespace pipit::replying

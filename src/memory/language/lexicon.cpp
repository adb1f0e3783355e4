#include "memory/language/lexicon.h"

#include <algorithm>
#include <map>

#include "base/text.h"

namespace pipit::memory {
namespace {

struct Group {
  uint16_t kinds;
  std::string_view words;
};

constexpr Group kGroups[] = {
    {kFiller | kGlue,
     "a an the please kindly thanks thank hey hi ok okay oh just can could would you now пожалуйста 请 吧"},
    {kGlue,
     "i i'd i'm i'll i've me my we we're us our your to of in at for from with into as about one ones do make "
     "go get let's want need like have some bit little sorry wait well will be this these there here thing "
     "в на для мне 的 把 了"},
    {kForbids | kNegates,
     "don't dont never shouldn't mustn't needn't не нельзя 别 勿 nicht niemals nunca jamais ne não"},
    {kNegates, "not no without except cannot can't won't doesn't didn't isn't aren't nor neither нет без кроме 不 没"},
    {kDescribes | kGlue, "is are was were it's they're that's"},
    {kDescribes, "left already still"},
    {kAsks, "is are was were did does has who what what's when where where's which why how"},
    {kLinks | kGlue, "and also too same instead again actually then plus тоже также и ещё еще 也 还"},
    {kPronoun | kGlue, "it them that those его её их 它"},
    {kStartsClause, "but because so since но"},
};

/// Each word of one side is the opposite of each word of the other.
constexpr std::string_view kOpposites[][2] = {
    {"on", "off"},
    {"up raise increase higher", "down lower decrease reduce"},
    {"open", "close shut"},
    {"start begin resume", "stop end cancel pause"},
    {"enable activate", "disable deactivate"},
    {"add", "remove delete"},
    {"lock", "unlock"},
    {"show", "hide"},
    {"more", "less fewer"},
    {"louder", "quieter softer"},
    {"loud", "quiet"},
    {"brighter brighten", "darker darken dimmer"},
    {"warmer hotter", "cooler colder"},
    {"heat warm hot", "cool cold"},
    {"faster", "slower"},
    {"bigger larger", "smaller"},
    {"next forward", "previous backward"},
    {"accept approve allow", "reject decline deny"},
    {"buy", "sell"},
    {"включи", "выключи отключи"},
    {"открой", "закрой"},
    {"开", "关"},
};

constexpr std::string_view kReversingPrefixes[] = {"un", "dis", "de"};

/// Twice the pair's place in `kOpposites`, plus the side. Negative for a stem in no pair.
int side_of(std::string_view term) {
  static const std::map<std::string, int, std::less<>> sides = [] {
    std::map<std::string, int, std::less<>> found;
    int side = 0;
    for (const auto& pair : kOpposites) {
      for (const std::string_view words : pair) {
        for (const std::string_view word : split(words, ' ')) found[stem(word)] = side;
        ++side;
      }
    }
    return found;
  }();
  const auto found = sides.find(term);
  return found == sides.end() ? -1 : found->second;
}

bool reverses(std::string_view longer, std::string_view shorter) {
  return shorter.size() >= 3 && longer.ends_with(shorter) &&
         std::ranges::count(kReversingPrefixes, longer.substr(0, longer.size() - shorter.size())) > 0;
}

}  // namespace

uint16_t kinds_of(std::string_view word) {
  static const std::map<std::string, int, std::less<>> kinds = [] {
    std::map<std::string, int, std::less<>> found;
    for (const Group& group : kGroups) {
      for (const std::string_view listed : split(group.words, ' ')) found[std::string(listed)] |= group.kinds;
    }
    return found;
  }();
  const auto found = kinds.find(word);
  return found == kinds.end() ? 0 : found->second;
}

std::string stem(std::string_view word) {
  // Five letters of two bytes stand in for the stem in alphabets whose endings we do not know.
  if (!word.empty() && !is_letter(word[0]) && !is_digit(word[0])) return std::string(head(word, 10));
  if (word.size() > 3 && word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("'s")) word.remove_suffix(1);
  for (const std::string_view ending : {"ing", "ed", "e"}) {
    if (word.size() < ending.size() + 3 || !word.ends_with(ending)) continue;
    word.remove_suffix(ending.size());
    break;
  }
  return std::string(word);
}

bool are_opposite(std::string_view a, std::string_view b) {
  const int side = side_of(a);
  return (side >= 0 && (side ^ 1) == side_of(b)) || reverses(a, b) || reverses(b, a);
}

bool is_polar(std::string_view term) { return side_of(term) >= 0; }

}  // namespace pipit::memory

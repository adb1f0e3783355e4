#include "replying/small_talk.h"

#include "base/text.h"
#include "language/likeness.h"
#include "replying/layout.h"
#include "replying/sentences.h"
#include "schema/values.h"

namespace pipit::replying {
namespace {

using deciding::Kind;

/// Two ways to say the same thing are about this close, by the embedders that have a reader.
constexpr double kLeastCosine = 0.6;

std::string list_abilities(const Voice& voice, Tools tools) {
  Json abilities = Json::array();
  for (const Tool& tool : tools) {
    const std::vector<std::string> sentences = sentences_of(tool.description);
    const bool is_described = voice.label(tool.name).empty() && !sentences.empty();
    abilities.push_back(is_described ? sentences.front() : capitalised(voice.name(tool.name)));
  }
  return concat({voice.say("abilities"), "\n", lay_out(voice, abilities, {})});
}

/// The phrase whose samples the message holds, or else is closest to. Empty when none is close.
Task<std::string> nearest_talk(deciding::Sources& sources, const Language& language, const deciding::Utterance& said) {
  std::vector<std::string> samples;
  std::vector<std::string> phrases;
  for (const auto& [phrase, own] : members_of(member(language.table, "talk"))) {
    for (const Json& sample : items_of(own)) {
      if (find_phrase(said.words, as_text(sample))) co_return phrase;
      samples.push_back(as_text(sample));
      phrases.push_back(phrase);
    }
  }
  const deciding::Cosines cosines = co_await sources.compare(std::vector(1, said.text), std::move(samples));
  std::string nearest;
  double best = kLeastCosine;
  for (size_t i = 0; cosines && i < phrases.size(); ++i) {
    if (cosines.at(0, i) <= best) continue;
    best = cosines.at(0, i);
    nearest = phrases[i];
  }
  co_return nearest;
}

}  // namespace

Task<std::string> answer_small_talk(deciding::Sources& sources, const Voice& voice, const deciding::Utterance& said,
                                    Tools tools) {
  const bool is_chat = said.head().kinds.likeliest() == Kind::chat ||
                       (said.latest_kind(Kind::chat) > 0.5F && said.head().requests() < 0.5F);
  // A message that names nothing may be about the assistant itself.
  if (!is_chat && !said.mentions.empty()) co_return "";
  const std::string phrase = co_await nearest_talk(sources, voice.language(), said);
  if (phrase == "abilities") co_return list_abilities(voice, tools);
  co_return is_chat ? voice.say(phrase.empty() ? "listening" : phrase) : "";
}

}  // namespace pipit::replying

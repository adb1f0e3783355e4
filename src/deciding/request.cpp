#include "deciding/request.h"

#include <algorithm>

namespace pipit::deciding {
namespace {

constexpr float kFaintlyBack = 0.3F;

}  // namespace

float Request::leans_back() const {
  if (!previous) return 0;
  if (said.labeller == Utterance::Labeller::nobody) return 0.5F;
  float leaning = 0;
  for (const Part& part : said.parts) {
    if (part.age != said.parts.front().age) break;
    // A detail that comes with a request belongs to that request.
    const float detail = part.kinds[Kind::detail] * (1 - said.head().requests());
    leaning = std::max(leaning, part.kinds[Kind::correction] + part.kinds[Kind::follow_up] + detail);
  }
  for (const WordLabels& word : said.labels) {
    // The reader wavers over pronouns. Straight after a call, one that may point back does.
    const float back = word.marks[Mark::back];
    leaning = std::max(leaning, back > kFaintlyBack ? back / (1 - word.marks[Mark::none]) : back);
  }
  return leaning;
}

Evidence Request::evidence() const {
  Evidence evidence;
  evidence.set("continues", open_tool.has_value()).set("has previous", previous.has_value());
  evidence.set("one of several", is_one_of_several).set("has reader", said.has_marks());
  evidence.set("length", said.words.size());
  if (said.labeller == Utterance::Labeller::nobody) return evidence;

  const Kinds& head = said.head().kinds;
  evidence.set("requests", said.head().requests()).set("leans back", leans_back());
  evidence.set("orders", head[Kind::order]).set("looks up", head[Kind::lookup]).set("reports", head[Kind::report]);
  evidence.set("corrects", said.latest_kind(Kind::correction)).set("follows up", said.latest_kind(Kind::follow_up));
  evidence.set("chats", head[Kind::chat]);
  float idle = 1;
  for (const Part& part : said.parts) {
    evidence.raise("supposes", part.kinds[Kind::supposition]).raise("refuses", part.kinds[Kind::refusal]);
    evidence.lower("only remarks", part.kinds[Kind::remark]);
    if (part.age > 0) continue;
    evidence.raise("latest requests", part.requests()).raise("latest leans", part.leans());
    idle = std::min(idle, 1 - part.requests() - part.leans());
  }
  return evidence.set("latest is idle", idle);
}

}  // namespace pipit::deciding

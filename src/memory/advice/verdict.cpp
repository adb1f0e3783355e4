#include "memory/advice/verdict.h"

#include <algorithm>

#include "memory/store/examples.h"

namespace pipit::memory {
namespace {

constexpr size_t kExamplesShown = 4;
constexpr const char* kNames[] = {"", "settle", "choose", "fill", "consider", "decline"};

}  // namespace

Json encode(const Verdict& verdict, const Query& query, const Store& store) {
  if (verdict.kind == Verdict::Kind::stand_back) return nullptr;
  std::vector<std::string> tools;
  tools.reserve(verdict.tools.size());
  for (const Interpretation* it : verdict.tools) tools.push_back(it->tool());
  Json drafts = Json::array();
  for (const auto& [it, args, probability] : verdict.drafts) {
    drafts.push_back(Object().set("tool", it->tool()).set("args", args).set("probability", double{probability}).take());
  }
  Json examples = Json::array();
  for (const Hit& hit : query.hits) {
    const Entry& entry = store.entries()[hit.id];
    if (examples.size() < kExamplesShown && std::ranges::count(tools, entry.tool) > 0)
      examples.push_back(encode(entry));
  }
  Object advice;
  advice.set("verdict", kNames[static_cast<int>(verdict.kind)]).set("tools", tools);
  advice.set("drafts", std::move(drafts)).set("examples", std::move(examples));
  advice.set("incomplete", !verdict.tools.empty() &&
                               (verdict.kind == Verdict::Kind::fill || verdict.kind == Verdict::Kind::consider) &&
                               verdict.tools[0]->is_incomplete());
  return advice.set("risky", verdict.is_risky).set("forbidden", verdict.is_forbidden);
}

}  // namespace pipit::memory

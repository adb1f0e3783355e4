#include "schema/relax.h"

#include "base/text.h"
#include "schema/compile.h"
#include "schema/keywords.h"
#include "schema/values.h"

namespace pipit {
namespace {

/// Each flaw takes a pass over the schema, so this bounds its weight times their number.
constexpr size_t kMaxWork = 2'000'000;

/// The standard has a validator ignore the keywords that it does not know, so nothing is lost with them.
bool checks_nothing(const std::string& keyword) {
  return !keyword.empty() && !keyword.starts_with('$') && find_keyword(keyword) == nullptr;
}

void take_out(Json& node, const std::string& keyword) {
  if (keyword.empty()) {
    node = Json::object();
    return;
  }
  Json value = std::move(node[keyword]);
  node.erase(keyword);
  if (keyword == "oneOf" && find_member(node, "anyOf") == nullptr) node["anyOf"] = std::move(value);
  // The members that it may have declared would now be refused.
  if (keyword == "$ref" || keyword.ends_with("Ref") || keyword == "properties" || keyword == "patternProperties") {
    node["additionalProperties"] = true;
  }
}

}  // namespace

std::vector<std::string> relax_schema(Json& document) {
  std::vector<std::string> taken;
  const size_t most = kMaxWork / weight(document);
  bool is_looser = false;
  while (const std::optional<Flaw> flaw = find_flaw(document, is_looser)) {
    if (taken.size() >= most) {
      document = Json::object();
      return {"the whole schema"};
    }
    const std::string what = flaw->keyword.empty() ? "the schema" : quote(flaw->keyword);
    taken.push_back(concat({what, " at ", abbreviate(flaw->place, 200)}));
    is_looser = is_looser || !checks_nothing(flaw->keyword);
    // The node is a part of `document`, which is ours to change.
    take_out(const_cast<Json&>(*flaw->node), flaw->keyword);
  }
  return taken;
}

}  // namespace pipit

#include "actions/warming.h"

#include "actions/setting.h"
#include "deciding/model_proposer.h"
#include "deciding/shortlist.h"

namespace pipit {

Task<Json> warm_reader(Host& host, Json input) {
  const Setting setting = co_await prepare(host, input);
  deciding::Sources sources(host, input);
  const std::vector said(1, setting.transcript.current.prompt);
  co_await values::find_values(host, said[0], setting.clock);
  co_await sources.weights();
  co_await sources.read(said);
  std::vector<deciding::Profile> profiles;
  std::vector<std::string> meanings;
  meanings.reserve(setting.tools.size());
  for (const Tool& tool : setting.tools) meanings.push_back(profiles.emplace_back(setting.catalog->of(tool)).meaning);
  co_await sources.compare(said, std::move(meanings));
  // Of many tools, a request reads only the few that fit it.
  if (profiles.size() <= deciding::kMostListed) co_await setting.catalog->describe(sources, profiles);
  co_return Json();
}

Task<Json> warm_model(Host& host, Json input) {
  Model model(host, given::LoopInput(input).model());
  const Setting setting = co_await prepare(host, input);
  if (!model.only_proposes() || setting.tools.empty()) co_return Json();
  const size_t budget = model.prompt_budget();
  const size_t taken = estimate_tokens(setting.transcript.instructions);
  const std::vector<deciding::Profile> profiles =
      deciding::whole_list({*setting.catalog, setting.tools, budget - std::min(taken, budget)});
  if (profiles.empty()) co_return Json();
  deciding::ModelProposer proposer(model, setting.transcript, profiles);
  co_await proposer.warm();
  co_return Json();
}

}  // namespace pipit

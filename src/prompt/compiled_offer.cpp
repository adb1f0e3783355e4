#include "prompt/compiled_offer.h"

#include <algorithm>

namespace pipit {

std::shared_ptr<CompiledOffer> CompiledOffer::of(Form form, const Offer& offer) {
  constexpr size_t kKept = 8;
  static std::vector<std::shared_ptr<CompiledOffer>> recent;
  // What narrows a grammar may do so differently each time.
  if (offer.narrow) return std::make_shared<CompiledOffer>(form, offer);
  for (const std::shared_ptr<CompiledOffer>& known : recent) {
    const Offer& old = known->offer_;
    const bool is_alike = known->form_ == form && old.thoughts == offer.thoughts && old.chat == offer.chat;
    if (is_alike && std::ranges::equal(old.tools, offer.tools, is_same_tool)) return known;
  }
  if (recent.size() == kKept) recent.erase(recent.begin());
  return recent.emplace_back(std::make_shared<CompiledOffer>(form, offer));
}

const std::string& CompiledOffer::listing() {
  if (listing_.empty()) listing_ = describe_offer(form_, offer_);
  return listing_;
}

const std::string& CompiledOffer::grammar() {
  if (grammar_.empty()) grammar_ = call_grammar(form_, offer_);
  return grammar_;
}

const Json& CompiledOffer::schema() {
  if (schema_.is_null()) schema_ = call_schema(offer_);
  return schema_;
}

}  // namespace pipit

#pragma once

#include <memory>
#include <string>

#include "prompt/form.h"

namespace pipit {

/// An offer's listing, grammar and schema in one form. They cost more than the rest of a step, and most steps
/// repeat an offer, so each is made once and the latest few offers are kept.
class CompiledOffer {
 public:
  static std::shared_ptr<CompiledOffer> of(Form form, const Offer& offer);

  CompiledOffer(Form form, Offer offer) : form_(form), offer_(std::move(offer)) {}

  const std::string& listing();
  const std::string& grammar();
  const Json& schema();

 private:
  Form form_;
  Offer offer_;
  std::string listing_;
  std::string grammar_;
  Json schema_;
};

/// Whether two tools are copies of one definition. A copy shares its schema's data.
inline bool is_same_tool(const Tool& a, const Tool& b) {
  return &a.parameters.json() == &b.parameters.json() && a.name == b.name && a.description == b.description;
}

}  // namespace pipit

#include "deciding/evidence.h"

#include <algorithm>
#include <cmath>

#include "schema/values.h"

namespace pipit::deciding {

Evidence& Evidence::set(std::string_view name, double value) {
  for (auto& [known, number] : measurements_) {
    if (known != name) continue;
    number = static_cast<float>(value);
    return *this;
  }
  measurements_.emplace_back(name, value);
  return *this;
}

Evidence& Evidence::raise(std::string_view name, double value) {
  const float* known = find(name);
  return known == nullptr || *known < value ? set(name, value) : *this;
}

Evidence& Evidence::lower(std::string_view name, double value) {
  const float* known = find(name);
  return known == nullptr || *known > value ? set(name, value) : *this;
}

Evidence& Evidence::add(const Evidence& other) {
  for (const auto& [name, value] : other.measurements_) set(name, value);
  return *this;
}

const float* Evidence::find(std::string_view name) const {
  for (const auto& [known, number] : measurements_) {
    if (known == name) return &number;
  }
  return nullptr;
}

float Evidence::get(std::string_view name) const {
  const float* known = find(name);
  return known == nullptr ? 0 : *known;
}

Json Evidence::json() const {
  Object object;
  for (const auto& [name, value] : measurements_) object.set(name, std::round(value * 1000.0) / 1000);
  return object;
}

void measure_leads(const std::vector<Evidence*>& rivals, std::string_view name, std::string_view lead) {
  float best = -INFINITY;
  float second = -INFINITY;
  for (const Evidence* rival : rivals) {
    const float* value = rival->find(name);
    if (value == nullptr) continue;
    second = std::max(second, std::min(best, *value));
    best = std::max(best, *value);
  }
  for (Evidence* rival : rivals) {
    const float* value = rival->find(name);
    if (value != nullptr && std::isfinite(second)) rival->set(lead, *value - (*value < best ? best : second));
  }
}

Forest::Forest(const Json& fitted) : features_(texts_of(fitted, "features")) {
  for (const Json& it : items_of(member(fitted, "slopes"))) {
    slopes_.push_back({it[0].get<float>(), it[1].get<float>(), it[2].get<float>(), it[3].get<float>()});
  }
  for (const Json& tree : items_of(member(fitted, "trees"))) {
    roots_.push_back(nodes_.size());
    read(tree);
  }
}

void Forest::read(const Json& tree) {
  const Json::array_t& split = items_of(tree);
  if (split.empty()) {
    nodes_.push_back({.number = tree.get<float>()});
    return;
  }
  const size_t place = nodes_.size();
  nodes_.push_back({split[0].get<int>(), split[1].get<float>(), split[2].get<int>() != 0});
  read(split[3]);
  nodes_[place].high = nodes_.size();
  read(split[4]);
}

double Forest::probability(const Evidence& evidence) const {
  std::vector<const float*> values;
  values.reserve(features_.size());
  for (const std::string& name : features_) values.push_back(evidence.find(name));
  double odds = 0;
  for (size_t i = 0; i < slopes_.size(); ++i) {
    const auto& [least, most, per_unit, when_unknown] = slopes_[i];
    odds += values[i] == nullptr ? when_unknown : per_unit * std::clamp(*values[i], least, most);
  }
  for (size_t place : roots_) {
    while (nodes_[place].feature >= 0) {
      const Node& node = nodes_[place];
      const float* value = values[node.feature];
      place = (value == nullptr ? node.unknown_is_low : *value <= node.number) ? place + 1 : node.high;
    }
    odds += nodes_[place].number;
  }
  return 1 / (1 + std::exp(-odds));
}

}  // namespace pipit::deciding

#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/result.h"

namespace pipit {

/// A JSON Schema (draft 2020-12) that has been checked. Copies are cheap and share their data.
class Schema {
 public:
  /// Accepts any object: the schema of a tool that declares none.
  Schema();

  /// Fails, naming the place and the fix, on a malformed schema or a keyword that cannot be honoured.
  static Result<Schema> compile(Json document);

  const Json& json() const;

  /// The first few ways in which `value` breaks the schema, as short sentences that a model can act on.
  std::vector<std::string> check(const Json& value) const;

  /// Converts values only where the schema asks for another type and there is one reading. Lists what it changed.
  /// A valid value is left as it is.
  std::vector<std::string> coerce(Json& value) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace pipit

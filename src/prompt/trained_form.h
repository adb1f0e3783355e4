#pragma once

#include "prompt/form.h"

namespace pipit {

/// The form that a model was trained on, or `json` when its template shows none that we can both write and read.
/// `traits` is `ModelTraits` in bindings/model.ts.
Form trained_form(const Json& traits);

}  // namespace pipit

#pragma once

#include "coding/project.h"

namespace pipit::coding {

/// A search for a regular expression, with the plain texts that make it quick where such texts are evident.
Search plan_search(std::string_view pattern);

}  // namespace pipit::coding

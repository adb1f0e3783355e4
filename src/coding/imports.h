#pragma once

#include <string>

#include "coding/focus.h"

namespace pipit::coding {

/// A file's text with an import for each of `names` that it uses and does not bind, where there is no doubt whence:
/// one other file of the focus defines it, or it is a common module of Python's.
std::string with_imports(const Focus& focus, std::string_view path, std::string text, const Names& names);

/// The names that a failure says are not defined.
Names undefined_in(std::string_view failure);

}  // namespace pipit::coding

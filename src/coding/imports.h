#pragma once

#include <string>

#include "coding/focus.h"

namespace pipit::coding {

/// A file's text with an import for each of `names` that it uses and does not bind, where there is no doubt whence:
/// one other file of the focus defines it, or it is a common module of Python's or Go's.
Task<std::string> with_imports(Host& host, const Focus& focus, std::string path, std::string text, Names names);

/// The names that a parsed file uses and that nothing in it binds. Go's scopes are not followed: there they are the
/// names that only ever stand before a dot, and that no import has.
Names unbound_in(const SourceFile& file);

/// The names that a failure says are not defined.
Names undefined_in(std::string_view failure);

}  // namespace pipit::coding

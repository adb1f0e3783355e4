#include "base/error.h"

namespace pipit {

void fail(std::string_view code, std::string_view message) { throw Error(std::string(code), std::string(message)); }

}  // namespace pipit

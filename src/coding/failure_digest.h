#pragma once

#include <string>
#include <vector>

namespace pipit::coding {

/// A failing test's own name, without its file and parameters.
std::string_view short_test_name(std::string_view test);

/// What a test run printed about these failures, without the runner's own noise, in about `max_bytes`.
std::string digest_failures(std::string_view output, const std::vector<std::string>& tests, size_t max_bytes);

/// Whether a digest shows an exception, and not only a wrong result.
bool shows_crash(std::string_view digest);

}  // namespace pipit::coding

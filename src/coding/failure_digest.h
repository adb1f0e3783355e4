#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pipit::coding {

/// A failing test's own name, without its file and parameters.
std::string_view short_test_name(std::string_view test);

/// What a test run printed about one failure, without the runner's own noise, in about `max_bytes`.
std::string digest_failure(std::string_view output, std::string_view test, size_t max_bytes);
/// A digest without its stack, and without the lines that it quotes from `source`.
std::string bare_error(std::string_view digest, std::string_view source);

/// The lines of a file that a digest points to, counted from zero.
std::vector<size_t> lines_in_traceback(std::string_view digest, std::string_view path);

/// Whether a digest shows an exception, and not only a wrong result.
bool shows_crash(std::string_view digest);

}  // namespace pipit::coding

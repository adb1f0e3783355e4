#pragma once

#include "prompt/transcript.h"

namespace pipit {

// A model too small to follow a page of instructions can still copy a pattern. So it gets one narrow question at a
// time, after a few solved ones. Those come first and never change, so the engine computes them once.

/// Asks what kind of tool a request needs, so that a tool's summary can be scored as the reply.
Messages purpose_worksheet(std::string_view request);

/// A request that says nothing. What a model gives for it is what it would have made up anyway.
inline constexpr std::string_view kBlankRequest = "do it";

/// Asks for one tool's arguments for `request`, as a JSON object with every parameter in order, null when not given.
Messages argument_worksheet(const Transcript& transcript, const Tool& tool, std::string_view request);

/// A description's first sentence, cut short if it rambles.
std::string_view summary_of(const Tool& tool);

}  // namespace pipit

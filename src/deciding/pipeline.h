#pragma once

#include "actions/pipeline.h"

namespace pipit::deciding {

/// The decider, with replies for the messages that it finds no call for.
std::unique_ptr<Pipeline> make_pipeline(Sources& sources, Model* model, Setting& setting, const Question& question);

}  // namespace pipit::deciding

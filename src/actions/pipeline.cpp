#include "actions/pipeline.h"

#include "base/error.h"

namespace pipit {

Pipeline::Maker Pipeline::make = [](deciding::Sources&, Model*, Setting&,
                                    const Question&) -> std::unique_ptr<Pipeline> {
  fail("internal", "This run needs the module core-deciding, and was started on core. Please report it.");
};

}  // namespace pipit

#pragma once

#include <span>

#include "parser/cursor.h"
#include "schema/tool.h"

namespace pipit {

bool takes_text(const Tool& tool, const Schema::Property& parameter);

/// Gives the words after a tool's name to `parameters`, in order, as members of `arguments`.
/// Words that are left over are a fault in `in`.
void fill_from_line(const Tool& tool, std::span<const Schema::Property> parameters, std::string_view line,
                    Json& arguments, Cursor& in);

}  // namespace pipit

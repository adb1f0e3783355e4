#pragma once

#include <span>

#include "parser/cursor.h"
#include "schema/tool.h"

namespace pipit::parser {

bool takes_text(const Tool& tool, const Schema::Property& parameter);

/// An argument written with no quotes or type, as the type that the tool wants.
Json typed_argument(const Tool* tool, std::string_view name, std::string_view text);

/// Gives the words after a tool's name to `parameters`, in order, as members of `arguments`.
/// Words that are left over are a fault in `in`.
void fill_from_line(const Tool& tool, std::span<const Schema::Property> parameters, std::string_view line,
                    Json& arguments, Cursor& in);

}  // namespace pipit::parser

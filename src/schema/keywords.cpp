#include "schema/keywords.h"

#include <array>

namespace pipit {
namespace {

using enum KeywordValue;

// The commonest come first.
constexpr auto kKeywords = std::to_array<Keyword>({
    {"type", types},
    {"description"},
    {"properties", schema_map},
    {"required", texts},
    {"enum", list},
    {"default"},
    {"title"},
    {"items", items},
    {"additionalProperties", schema},
    {"const"},
    {"nullable", flag},
    {"minimum", number},
    {"maximum", number},
    {"exclusiveMinimum", exclusive_bound},
    {"exclusiveMaximum", exclusive_bound},
    {"multipleOf", positive},
    {"minLength", count},
    {"maxLength", count},
    {"pattern", pattern},
    {"prefixItems", schema_list},
    {"additionalItems", schema},
    {"unevaluatedItems", schema},
    {"minItems", count},
    {"maxItems", count},
    {"uniqueItems", flag},
    {"contains", schema},
    {"minContains", count},
    {"maxContains", count},
    {"patternProperties", pattern_map},
    {"unevaluatedProperties", schema},
    {"propertyNames", schema},
    {"minProperties", count},
    {"maxProperties", count},
    {"dependentRequired", dependencies, true},
    {"dependentSchemas", dependencies, true},
    {"dependencies", dependencies, true},
    {"allOf", schema_list, true},
    {"anyOf", schema_list, true},
    {"oneOf", schema_list, true},
    {"not", schema, true},
    {"if", schema, true},
    {"then", schema, true},
    {"else", schema, true},
    {"$ref", text},
    {"$id", text},
    {"$anchor", text},
    {"$defs", schema_map},
    {"definitions", schema_map},
    // Annotations of the standard.
    {"$schema"},
    {"$comment"},
    {"format"},
    {"examples"},
    {"deprecated"},
    {"readOnly"},
    {"writeOnly"},
    {"contentEncoding"},
    {"contentMediaType"},
    {"contentSchema"},
    // Annotations that OpenAPI, editors and schema generators add.
    {"id"},
    {"example"},
    {"discriminator"},
    {"externalDocs"},
    {"xml"},
    {"markdownDescription"},
    {"enumDescriptions"},
    {"enumNames"},
    {"errorMessage"},
    {"propertyOrdering"},
});

}  // namespace

const Keyword* find_keyword(std::string_view name) {
  static constexpr Keyword kVendorKeyword{"x-"};
  for (const Keyword& keyword : kKeywords) {
    if (keyword.name == name) return &keyword;
  }
  return name.starts_with(kVendorKeyword.name) ? &kVendorKeyword : nullptr;
}

}  // namespace pipit

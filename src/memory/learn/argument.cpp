#include "memory/learn/argument.h"

#include <algorithm>

#include "base/text.h"
#include "schema/values.h"

namespace pipit::memory {

Argument Argument::read(Reader& in) {
  Argument argument = {std::string(in.text()), in.get<Form>(), in.get<Style>(), in.get<uint8_t>() != 0,
                       in.get<uint8_t>() != 0};
  for (uint32_t* count : {&argument.given, &argument.copied, &argument.dated, &argument.past, &argument.shares})
    *count = in.get<uint32_t>();
  argument.scale = in.get<double>();
  argument.unit = in.text();
  return argument;
}

void Argument::write(Writer& out) const {
  out.text(name);
  out.put(form);
  out.put(style);
  for (const bool flag : {is_list, is_taught}) out.put<uint8_t>(flag ? 1 : 0);
  for (const uint32_t count : {given, copied, dated, past, shares}) out.put(count);
  out.put(scale);
  out.text(unit);
}

bool Argument::takes(const Said& said) const {
  if (said.is_quantity()) return form == Form::number || (form == Form::duration && !said.value.unit.empty());
  return form == Form::date_time || (form == Form::date && said.value.has_date) ||
         (form == Form::time && said.value.has_time);
}

std::string restyle(std::string_view written, Style style) {
  std::string text = style == Style::as_written ? std::string(written) : to_lower(written);
  for (size_t i = 0; i < text.size(); ++i) {
    const bool is_capital = style == Style::upper || (style == Style::title && (i == 0 || text[i - 1] == ' '));
    if (is_capital && is_letter(text[i])) text[i] = static_cast<char>(text[i] - 'a' + 'A');
    if (style == Style::snake && text[i] == ' ') text[i] = '_';
  }
  return text;
}

Form form_of(const Json& value) {
  constexpr size_t kLongestMoment = 40;
  constexpr std::pair<std::string_view, Form> kOutlines[] = {{"9999-99-99T99:99", Form::date_time},
                                                             {"9999-99-99 99:99", Form::date_time},
                                                             {"9999-99-99", Form::date},
                                                             {"9999/99/99", Form::date},
                                                             {"99/99/9999", Form::date},
                                                             {"99.99.9999", Form::date},
                                                             {"99-99-9999", Form::date},
                                                             {"99:99", Form::time},
                                                             {"PT9", Form::duration}};
  if (value.is_number()) return Form::number;
  if (!value.is_string() || as_text(value).size() > kLongestMoment) return Form::text;
  std::string outline = as_text(value);
  std::ranges::replace_if(outline, is_digit, '9');
  for (const auto& [start, form] : kOutlines) {
    if (outline.starts_with(start)) return form;
  }
  return Form::text;
}

bool has_worked_out_date(std::string_view request, const Json& value) {
  const Form form = form_of(value);
  if (form == Form::date || form == Form::date_time) return !request.contains(as_text(value).substr(0, kDateBytes));
  const auto has_one = [&](const Json& part) { return has_worked_out_date(request, part); };
  return std::ranges::any_of(items_of(value), has_one) ||
         std::ranges::any_of(members_of(value), [&](const auto& member) { return has_one(member.second); });
}

}  // namespace pipit::memory

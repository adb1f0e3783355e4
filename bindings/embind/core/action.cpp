// Registers the programs for an app's tools, and lends their replies Intl's way of writing dates and numbers.
#include "actions/action.h"

#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include <cstdlib>
#include <memory>

#include "../common/programs.h"
#include "actions/one_step.h"
#include "actions/setting.h"
#include "effects/actions.h"

// A time without an offset is a wall clock, which UTC shows unchanged. Date takes the 30th of February for a day in
// March.
// clang-format off
EM_JS_DEPS(pipit_action, "$UTF8ToString,$stringToNewUTF8");
EM_JS(char*, pipit_localise, (const char* request), {
  const { lang, timeZone, value } = JSON.parse(UTF8ToString(request));
  if (typeof value == "number") return stringToNewUTF8(value.toLocaleString(lang, { maximumSignificantDigits: 15 }));
  const [day, time] = [value.slice(0, 10), value.slice(11)];
  const hasOffset = ["Z", "+", "-"].some((sign) => time.includes(sign));
  const date = new Date(day + "T" + (time || "00:00") + (hasOffset ? "" : "Z"));
  if (!date.toJSON() || !new Date(day).toJSON().startsWith(day)) return stringToNewUTF8("");
  const style = { dateStyle: "full", timeStyle: time ? "short" : undefined, timeZone: hasOffset ? timeZone : "UTC" };
  return stringToNewUTF8(date.toLocaleString(lang, style));
});
// clang-format on

namespace pipit {
namespace {

std::string localise_on_host(const std::string& lang, const std::string& time_zone, const Json& value) {
  const std::string request = dump(Object().set("lang", lang).set("timeZone", time_zone).set("value", value));
  const std::unique_ptr<char, decltype(&std::free)> text(pipit_localise(request.c_str()), &std::free);
  return text.get();
}

}  // namespace

EMSCRIPTEN_BINDINGS(action) {
  replying::set_localiser(localise_on_host);
  register_program(programs::kAction, &run_action);
  register_program(programs::kOneStep, &run_one_step);
  register_program(programs::kLateReply, &word_late_result);
  register_program(programs::kContextExamples, &list_context_examples);
}

}  // namespace pipit

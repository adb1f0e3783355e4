// Lends the core Intl's tables of zones and currencies.
#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include <cstdlib>
#include <memory>

#include "values/calendar.h"
#include "values/units.h"

// A format is slow to make, and there are only so many zones.
// clang-format off
EM_JS_DEPS(pipit_values, "$UTF8ToString,$stringToNewUTF8");
EM_JS(int, pipit_zone_offset, (const char* zone, double unix_time), {
  const timeZone = UTF8ToString(zone);
  const formats = (Module["zoneFormats"] ||= new Map());
  if (!formats.has(timeZone)) formats.set(timeZone, new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" }));
  const offset = formats.get(timeZone).format(unix_time * 1000).split("GMT")[1] ?? "";
  const seconds = offset.slice(1).split(":").reduce((sum, part, i) => sum + part * 60 ** (2 - i), 0);
  return offset.startsWith("+") ? seconds : -seconds;
});
EM_JS(char*, pipit_currencies, (), {
  const names = ["en", "es", "de", "fr", "ru", "zh"].map((language) => new Intl.DisplayNames(language, { type: "currency" }));
  const lines = Intl.supportedValuesOf("currency").map((code) => [code, ...names.map((each) => each.of(code))].join("|"));
  return stringToNewUTF8(lines.join(String.fromCharCode(10)));
});
// clang-format on

namespace pipit {
namespace {

int offset_on_host(const std::string& zone, double unix_time) {
  return zone.empty() || zone == "UTC" ? 0 : pipit_zone_offset(zone.c_str(), unix_time);
}

std::string currencies_on_host() {
  const std::unique_ptr<char, decltype(&std::free)> text(pipit_currencies(), &std::free);
  return text.get();
}

}  // namespace

EMSCRIPTEN_BINDINGS(values) {
  values::set_currency_source(currencies_on_host);
  values::set_zone_engine(offset_on_host);
}

}  // namespace pipit

#include "values/units.h"

#include "base/text.h"

namespace pipit::values {
namespace {

using enum Dimension;

constexpr double kDay = 86400;

constexpr Unit kUnits[] = {
    {"millisecond", time, 0.001,
     "millisecond~s~e~es|ms|millis|milisegundo~s|millisekunde~n|миллисекунд~а~ы~ах|мс|毫秒"},
    {"second", time, 1, "second~s~e~es|sec~s|?s|segundo~s|seg|sekunde~n|sek|секунд~а~ы~у~ах|сек|秒|秒钟"},
    {"meter", length, 1, "meter~s~n|metre~s|metro~s|m|метр~а~ов~ах|м|米"},
    {"minute", time, 60, "minute~s~n|min~s|m|mn|minuto~s|минут~а~ы~у~ах|мин|分钟|分鐘|分"},
    {"hour", time, 3600, "hour~s|hr~s|h|hora~s|stunde~n|std|heure~s|час~а~ов~ах|ч|小时|小時|钟头"},
    {"day", time, kDay, "day~s|?d|día~s|tag~e~en|jour~s|день|дня|дней|днях|сутки|суток|天"},
    {"night", time, kDay, "night~s|noche~s|nacht~e~en|nuit~s|ночь|ночи|ночей|晚"},
    {"week", time, 7 * kDay, "week~s|wk~s|semana~s|woche~n|semaine~s|недел~я~и~ю~ь~ях|周|星期|礼拜"},
    {"fortnight", time, 14 * kDay, "fortnight~s"},
    {"month", time, 30 * kDay, "month~s|mes~es|monat~e~en|mois|месяц~а~ев~ах|个月"},
    {"year", time, 365 * kDay, "year~s|yr~s|año~s|jahr~e~en|ans|?an|année~s|год~а~ах|лет|年"},

    {"millimeter", length, 0.001, "millimeter~s|millimetre~s|milímetro~s|mm|миллиметр~а~ов~ах|мм|毫米"},
    {"centimeter", length, 0.01, "centimeter~s|centimetre~s|centímetro~s|zentimeter~n|cm|сантиметр~а~ов~ах|см|厘米"},
    {"kilometer", length, 1000, "kilometer~s~n|kilometre~s|kilómetro~s|km~s|километр~а~ов~ах|км|公里|千米"},
    {"inch", length, 0.0254, "inch~es|?in|pulgada~s|zoll|pouce~s|дюйм~а~ов~ах|英寸"},
    {"foot", length, 0.3048, "foot|feet|ft|fuß|pied~s|фут~а~ов~ах|英尺"},
    {"yard", length, 0.9144, "yard~s|yd~s|yarda~s|ярд~а~ов"},
    {"mile", length, 1609.344, "mile~s|?mi|milla~s|meile~n|миля|мили|миль|милю|英里"},

    {"milligram", mass, 0.001, "milligram~s~m~me~mes|miligramo~s|mg|миллиграмм~а~ов~ах|мг|毫克"},
    {"gram", mass, 1, "gram~s~m~me~mes~o~os|g|gr|грамм~а~ов~ах|г|гр|克"},
    {"kilogram", mass, 1000, "kilogram~s~m~me~mes~o~os|kilo~s|kg~s|килограмм~а~ов~ах|кило|кг|公斤|千克"},
    {"tonne", mass, 1e6, "tonne~s~n|tonelada~s|тонн~а~ы~у~ах|吨"},
    {"ounce", mass, 28.349523125, "ounce~s|oz|onza~s|unze~n|унци~я~и~й|盎司"},
    {"pound", mass, 453.59237, "pound~s|lb~s|libra~s|фунт~а~ов~ах|磅"},
    {"stone", mass, 6350.29318, "stone"},
    {"jin", mass, 500, "斤"},

    {"milliliter", volume, 0.001, "milliliter~s|millilitre~s|mililitro~s|ml|миллилитр~а~ов~ах|мл|毫升"},
    {"centiliter", volume, 0.01, "centiliter~s|centilitre~s|cl"},
    {"liter", volume, 1, "liter~s~n|litre~s|litro~s|l|литр~а~ов~ах|л|升"},
    {"teaspoon", volume, 0.00492892159375, "teaspoon~s|tsp"},
    {"tablespoon", volume, 0.01478676478125, "tablespoon~s|tbsp"},
    {"fluid ounce", volume, 0.0295735295625, "fluid ounce~s|fl oz|ounce~s|oz"},
    {"cup", volume, 0.2365882365, "cup~s"},
    {"pint", volume, 0.473176473, "pint~s"},
    {"gallon", volume, 3.785411784, "gallon~s~e~en|gal|galón~es|галлон~а~ов|加仑"},

    {"degree", temperature, 0, "degree~s|deg|°|grado~s|grad|degré~s|градус~а~ов~ах|度"},
    {"celsius", temperature, 1,
     "celsius|centigrade|c|°c|℃|degree c|degrees c|degree celsius|degrees celsius|degrees centigrade|grados celsius|"
     "grados centígrados|grad celsius|degrés celsius|цельсия|градусов цельсия|градуса цельсия|градусах цельсия|"
     "градусов по цельсию|摄氏度",
     273.15},
    {"fahrenheit", temperature, 5.0 / 9,
     "fahrenheit|f|°f|℉|degree f|degrees f|degree fahrenheit|degrees fahrenheit|grados fahrenheit|grad fahrenheit|"
     "degrés fahrenheit|фаренгейта|градусов по фаренгейту|градуса по фаренгейту|华氏度",
     459.67 * 5 / 9},
    {"kelvin", temperature, 1, "kelvin~s|degrees kelvin|кельвин~а~ов~ах"},

    {"percent", share, 0.01,
     "%|percent~age|per cent|pct|por ciento|porcentaje|prozent|pour cent|pourcent~age|процент~а~ов~ах|百分比"},
    {"ratio", share, 1, ""},

    {"byte", data, 1, "byte~s|octet~s|байт~а~ов~ах|字节"},
    {"kilobyte", data, 1e3, "kilobyte~s|kb|ko|килобайт~а~ов|кб"},
    {"megabyte", data, 1e6, "megabyte~s|mb|megs|?mo|мегабайт~а~ов|мб|兆"},
    {"gigabyte", data, 1e9, "gigabyte~s|gb|gig~s~as|гигабайт~а~ов|гб"},
    {"terabyte", data, 1e12, "terabyte~s|tb|терабайт~а~ов|тб"},
    {"kibibyte", data, 0x1p10, "kibibyte~s|kib"},
    {"mebibyte", data, 0x1p20, "mebibyte~s|mib"},
    {"gibibyte", data, 0x1p30, "gibibyte~s|gib"},

    {"kilometer per hour", speed, 1, "km/h|kmh|kph|kilometers per hour|kilometres per hour|км/ч"},
    {"mile per hour", speed, 1.609344, "mph|miles per hour|miles an hour"},
    {"meter per second", speed, 3.6, "m/s|meters per second|metres per second|м/с"},

    // Only everyday names are here. The host's Intl knows every currency's code and full name.
    {"USD", money, 0, "usd|us$|$|dollar~s|buck~s|dólar~es|доллар~а~ов~ах|美元|美金"},
    {"EUR", money, 0, "eur|€|euro~s|евро|欧元"},
    {"GBP", money, 0, "gbp|£|pound~s|pounds sterling|quid|libra~s|pfund|livres sterling|фунт~а~ов~ах|英镑"},
    {"JPY", money, 0, "jpy|¥|￥|yen~es~s|иен~а~ы|日元"},
    {"CNY", money, 0, "cny|rmb|¥|￥|yuan~es|юань|юаня|юаней|元|块|块钱|人民币"},
    {"RUB", money, 0, "rub|₽|ruble~s|rouble~s|rublo~s|rubel|руб~ль~ля~лей~лях|?р|卢布"},
    {"INR", money, 0, "inr|₹|rupee~s|rs"},
    {"KRW", money, 0, "krw|₩|韩元"},
    {"CHF", money, 0, "chf|franc~s|franken"},
    {"MXN", money, 0, "mxn|peso~s|$"},
    {"CAD", money, 0, "cad|c$|ca$|$|dollar~s"},
    {"AUD", money, 0, "aud|au$|$|dollar~s"},
    {"NZD", money, 0, "nzd|nz$|$|dollar~s"},
    {"HKD", money, 0, "hkd|hk$|港币|港元"},
    {"BRL", money, 0, "brl|r$|reais"},
    {"cent", money, 0.01, "cent~s|¢|centavo~s|céntimo~s|centime~s"},
    {"penny", money, 0.01, "penny|pence|?p"},
    {"kopeck", money, 0.01, "копе~йка~йки~ек~йках|коп"},
};

CurrencySource currency_source = nullptr;

}  // namespace

void set_currency_source(CurrencySource source) { currency_source = source; }

std::span<const Unit> units() {
  static const std::string currencies = currency_source ? currency_source() : "";
  static const std::vector<Unit> all = [] {
    std::vector<Unit> list(std::begin(kUnits), std::end(kUnits));
    for (const std::string_view line : split(currencies, '\n')) {
      if (line.size() > 3) list.push_back({line.substr(0, 3), money, 0, line.substr(4)});
    }
    return list;
  }();
  return all;
}

size_t first_host_unit() { return std::size(kUnits); }

const Unit& unit_named(std::string_view name) {
  static constexpr Unit kCurrency = {"", money, 0, ""};
  for (const Unit& unit : kUnits) {
    if (unit.name == name) return unit;
  }
  return kCurrency;
}

}  // namespace pipit::values

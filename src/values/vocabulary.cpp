#include "values/vocabulary.h"

namespace pipit::values {
namespace {

using enum Role;
using enum Language;

constexpr const char* kRussianEndings = "ый~ой~ого~ому~ое~ая~ую~ом";

// The names of months and weekdays, and of today and its neighbours, are chrono-node's.
constexpr Entry kEntries[] = {
    {idiom, any,
     "good morning|good afternoon|good evening|good night|buenas tardes|buenas noches|buenos días|guten morgen|"
     "guten abend|gute nacht|доброе утро|добрый вечер|добрый день|спокойной ночи|早上好|下午好|晚上好|at least|al "
     "menos|"
     "lo menos|más o menos|au moins|plus ou moins|a few|a little|a bit|a lot|no one|at "
     "once|vortag|veille|weekday~s|weekends|un poco|un "
     "peu|ein bisschen|"
     "ein wenig|一下|一些|一起|一共|一定|一直|一样|一般|一点点|一点儿|十分感谢|千万别|千万不"},

    {number, en,
     "zero;?one;two;three;four;five;six;seven;eight;nine;ten;eleven;twelve;thirteen;fourteen;fifteen;sixteen;"
     "seventeen;eighteen;nineteen"},
    {number, en, "twenty;thirty;forty|fourty;fifty;sixty;seventy;eighty;ninety", 20, 10},
    {number, en, "?a|?an|?a single;?a couple|?a couple of|?couple of|?a pair of|?twice", 1},
    {ordinal, en,
     "?first;?second;third;fourth;fifth;sixth;seventh;eighth;ninth;tenth;eleventh;twelfth;thirteenth;fourteenth;"
     "fifteenth;sixteenth;seventeenth;eighteenth;nineteenth;twentieth",
     1},
    {ordinal, en, "thirtieth;fortieth;fiftieth;sixtieth;seventieth;eightieth;ninetieth", 30, 10},
    {scale, en, "?dozen;hundred", 12, 88},
    {scale, en, "thousand|?grand", 1000},
    {scale, en, "million", 1'000'000},
    {scale, en, "billion", 1'000'000'000},

    {number, es,
     "cero;?un~o~a;?dos;?tres;cuatro;cinco;seis;siete;ocho;nueve;diez;?once;doce;trece;catorce;quince;dieciséis;"
     "diecisiete;dieciocho;diecinueve;veinte;veintiun~o~a;veintidós;veintitrés;veinticuatro;veinticinco;veintiséis;"
     "veintisiete;veintiocho;veintinueve"},
    {number, es, "treinta;cuarenta;cincuenta;sesenta;setenta;ochenta;noventa;cien~to", 30, 10},
    {number, es, "dosc;tresc;cuatroc;quin;seisc;setec;ochoc;novec", 200, 100, "ientos~ientas"},
    {number, es, "?un par de", 2},
    {ordinal, es, "?primer;?segund;tercer;?cuart;quint;sext;séptim;octav;noven;décim", 1, 1, "o~a"},
    {ordinal, es, "?primer;;tercer", 1},
    {scale, es, "docena~s", 12},
    {scale, es, "?mil", 1000},
    {scale, es, "millón~es", 1'000'000},

    {number, de,
     "?null;?ein~s~e~en~em~er;zwei|zwo;drei;vier;fünf|fuenf;sechs;sieben;?acht;neun;zehn;?elf;zwölf|zwoelf;dreizehn;"
     "vierzehn;fünfzehn;sechzehn;siebzehn;achtzehn;neunzehn"},
    {number, de, "zwanzig;dreißig;vierzig;fünfzig;sechzig;siebzig;achtzig;neunzig", 20, 10},
    {ordinal, de,
     "?erst;zweit;dritt;viert;fünft;sechst;siebt;?acht;neunt;zehnt;elft;zwölft;dreizehnt;vierzehnt;fünfzehnt;"
     "sechzehnt;siebzehnt;achtzehnt;neunzehnt;zwanzigst",
     1, 1, "e~en~er~es~em"},
    {ordinal, de, "dreißigst", 30, 1, "e~en~er~es~em"},
    {scale, de, "dutzend;hundert", 12, 88},
    {scale, de, "tausend", 1000},
    {scale, de, "million~en|mio", 1'000'000},
    {scale, de, "milliarde~n", 1'000'000'000},

    {number, fr,
     "zéro;?un~e;deux;trois;quatre;cinq;six;?sept;huit;?neuf;dix;onze;douze;treize;quatorze;quinze;?seize;"
     "dix-sept|dix sept;dix-huit|dix huit;dix-neuf|dix neuf"},
    {number, fr, "vingt;trente;quarante;cinquante;soixante;septante;quatre-vingt~s|quatre vingt~s|huitante;nonante", 20,
     10},
    {ordinal, fr, "?premier~e|unième;deuxième;troisième;quatrième;cinquième;sixième;septième;huitième;neuvième;dixième",
     1},
    {scale, fr, "douzaine~s;?cent~s", 12, 88},
    {scale, fr, "mille", 1000},
    {scale, fr, "million~s", 1'000'000},
    {scale, fr, "milliard~s", 1'000'000'000},

    {number, ru,
     "ноль|нуль|нуля|ноля;?один|?одн~а~о~у~ого~ой~ому~им~ом;два|две|двух|двум~я|двое|двоих|?пару|?пара;"
     "три|трех|трем~я|трое|троих;четыре~х~м|четырьмя|четверо|четверых;пятеро|пятерых;шестеро|шестерых;"
     "семь|семи;восемь|восьми|восемью"},
    {number, ru,
     "пят;шест;;;девят;десят;одиннадцат;двенадцат;тринадцат;четырнадцат;пятнадцат;шестнадцат;семнадцат;восемнадцат;"
     "девятнадцат;двадцат",
     5, 1, "ь~и~ью"},
    {number, ru,
     "тридцать~ю|тридцати;сорок~а;пятьдесят|пятидесяти;шестьдесят|шестидесяти;семьдесят|семидесяти;"
     "восемьдесят|восьмидесяти;девяносто|девяноста;сто|ста",
     30, 10},
    {number, ru,
     "двести|двухсот;триста|трехсот;четыреста|четырехсот;пятьсот|пятисот;шестьсот|шестисот;семьсот|семисот;"
     "восемьсот|восьмисот;девятьсот|девятисот",
     200, 100},
    {ordinal, ru,
     "?перв;втор;;четверт;пят;шест;седьм;восьм;девят;десят;одиннадцат;двенадцат;тринадцат;четырнадцат;пятнадцат;"
     "шестнадцат;семнадцат;восемнадцат;девятнадцат;двадцат",
     1, 1, kRussianEndings},
    {ordinal, ru, "тридцат", 30, 1, kRussianEndings},
    {ordinal, ru, "трет", 3, 1, "ий~ьего~ьему~ье~ья~ью~ьем~ьей"},
    {scale, ru, "дюжин~а~у~ы", 12},
    {scale, ru, "тысяч~а~и~у~ей|тыс", 1000},
    {scale, ru, "миллион~а~ов|млн", 1'000'000},
    {scale, ru, "миллиард~а~ов|млрд", 1'000'000'000},

    {number, zh, "零|〇;?一;二|两|兩|俩;三;四;五;六;七;八;九"},
    {scale, zh, "十;百", 10, 90},
    {scale, zh, "千;万|萬", 1000, 9000},
    {scale, zh, "亿|億", 100'000'000},

    {short_scale, any, "k|к", 1000},
    {short_scale, any, "?m|mn", 1'000'000},
    {short_scale, any, "bn", 1'000'000'000},
    {ordinal_ending, any, "st|nd|rd|th|er|re|ère|e|ème|º|ª|te~n|-й|-го|-е|-я|-ю|-м|-ое|-ого|-ый|-ой|го"},
    {fraction, en, "half|halves;?third|thirds;quarter~s", 2},
    {fraction, de, "halb~e~en~es~er;drittel;viertel", 2},
    {fraction, ru, "половин~а~у~е~ой~ы|?пол;треть|трети;четверть~ю|четверти", 2},
    {fraction, any, "medio|media|mitad|demi~e|moitié|半;tercio~s|tiers;cuarto~s|quart~s|刻", 2},
    {quarters, any, "¼;½;¾|dreiviertel;;;anderthalb|eineinhalb|полтора|полторы|полутора", 1},
    {conjunction, any, "and|&|y|con|und|et|и|с|和|又|零"},
    {decimal_point, any, "point|punto|coma|komma|virgule|запятая|точка"},
    {minus, any, "minus|negative|menos|moins|минус|负|零下"},
    {below_zero, any, "below zero|?below|bajo cero|unter null|sous zéro|en dessous de zéro|ниже нуля|мороза"},
    {unit_link, any, "more|extra|whole|full|de|d'|个|個;of a|of an|a|an|of"},
    {minutes, any, "viertelstunde;полчаса|получаса;dreiviertelstunde", 15, 15},
    {unit_cue, any, "in|of|many|as|as a|(|[|unit:|whole|en|de|anzahl|в|количество|单位|单位为|单位是|单位:|以"},

    {range_opener, any, "from|de|del|desde|von|vom|du|с|со|от|从"},
    {between, any, "between|entre|zwischen|между"},
    {range_link, any, "-|–|—|to|until|till|til|through|thru|?a|al|hasta|bis|bis zum|à|au|jusqu'à|jusqu'au|до|по|到|至"},

    {meridiem, any, "am|a.m|a.m.;pm|p.m|p.m."},
    {oclock, any, "o'clock|o\"clock|o clock|oclock|o' clock|uhr|en punto|点|点钟|點|时|点整"},
    {hour_word, any, "h|heure~s|hora~s|hs|час~а~ов~ам|ч"},
    {minute_word, any, "minute~s~n|min~s|minuto~s|минут~ы~у|分"},
    {named_hour, any,
     "noon|midday|mediodía|midi|полдень|полудня|正午;midnight|medianoche|mitternacht|minuit|полночь|полуночи|午夜", 12,
     12},
    {named_hour, any, "?час", 1},
    {half_hour, any,
     "полвторого;полтретьего;полчетвертого;полпятого;полшестого;полседьмого;полвосьмого;полдевятого;полдесятого;"
     "пол-одиннадцатого|полодиннадцатого;полдвенадцатого;полпервого",
     1},
    {minutes_past, any, "past|?after|nach"},
    {minutes_to, any, "?to|?till|?before|vor"},
    {minutes_less, any, "menos|moins|moins le|без|差"},
    {time_cue, any,
     "at|@|at about|at around|a las|a "
     "la|las|à|vers|в|во|к|?около|?around|?about|?by|?before|?after|?until|?till|?from|?between|?après|?avant|?nach|?"
     "после|?von|?bis|?ab|?с|?до"},
    {time_cue, de, "um|gegen"},
    {duration_cue, any, "for|in|of|durante|por|en|für|pendant|dans|pour|на|через|за"},
    {day_part, any,
     "?morning|in the morning|la mañana|morgens|am morgen|?früh|vormittag~s|?matin|du matin|le matin|утра|утром|?утро|"
     "早上|上午|早晨|清晨|明早",
     9},
    {day_part, any, "?mittag~s|?lunchtime|del mediodía|中午", 12},
    {day_part, any, "?afternoon|in the afternoon|la tarde|nachmittag~s|après-midi|après midi|?дня|днем|下午", 15},
    {day_part, any,
     "?evening|in the evening|?abend|abends|am abend|?soir|du soir|le soir|вечера|вечером|?вечер|傍晚|晚上", 19},
    {day_part, any,
     "?night|at night|in the night|la noche|?nacht|nachts|la nuit|?ночи|ночью|夜里|半夜|last night|anoche|昨晚|明晚",
     21},
    {day_part, any, "la madrugada|凌晨", 3},
    {today_part, any, "this morning|esta mañana|heute morgen|ce matin|今早;this afternoon|esta tarde|cet après-midi", 9,
     6},
    {today_part, any, "this evening|ce soir;tonight|tonite|esta noche|cette nuit|今晚|今夜", 19},
    {zone, any,
     "utc|gmt;est|edt|eastern~ time;cst|cdt|central time;mst|mdt|mountain time;pst|pdt|pacific~ time;bst;cet|cest|mez|"
     "mesz;msk|мск|по москве;北京时间;jst"},
    {now, any, "now|right now|ahora|jetzt|maintenant|сейчас|现在"},

    {day, any,
     "anteayer|antier|avant-hier|avant hier;last night|anoche|?hier|昨晚;later today|earlier "
     "today;tomorow|"
     "tommorow|tommorrow|tomoz|明早|明晚;pasado mañana|後天|après-demain|après demain",
     -2},
    {named_year, any, "去年;今年;明年", -1},
    {year_ending, any, "году|год|года|年"},
    {holiday, any, "christmas eve|nochebuena|heiligabend|平安夜;?christmas|christmas day|?navidad|?noël|圣诞节", 1224},
    {holiday, any, "new year's eve|new years eve|nochevieja|silvester|saint-sylvestre", 1231},
    {holiday, any, "new year's day|new years day|neujahr|jour de l'an|元旦", 101},
    {turn, any,
     "last|past|previous|pasado|pasada|letzte~n~r~s~m|vergangene~n|vorige~n|прошл~ый~ую~ое~ой~ом~ого|上|上个|上一;"
     "this|current|este|esta|diese~n~r~s~m|ce|cet|cette|этот|эту|это|этой|этом|этого|эти|这|这个|本;"
     "next|following|следующ~ий~ую~ее~ей~ем~его~ие|下|下个|下一;übernächste~n~r|下下|下下个;"
     "coming|this coming|upcoming|próxim~o~a|nächste~n~r~s~m|kommende~n~r~s|prochain~e|ближайш~ий~ую~ее~ие"},
    {turn_after, any, "pasado|pasada|dernier~e;;;after next;próxim~o~a|que viene|siguiente|prochain~e"},
    {period, any,
     "week|semana|woche|semaine|недел~я~е~ю~и|周|週|星期|礼拜;"
     "weekend|week-end|fin de semana|finde|wochenende|выходные|выходных|周末;"
     "month|mes|monat~s|mois|mois-ci|месяц~а~е|月;year|año|jahr~es|année|год~а~у"},
    {edge, any,
     "start of|beginning of|first day of|principios de~l|anfang|début|начале|初;;"
     "end of|last day of|finales de~l|final de~l|fin de|ende|fin|конце|конца|底",
     -1},
    {weekday_digit, any, "一;二;三;四;五;六;日|天"},
    {day_cue, any, "?the|?den|?der;on|on the|el|el día|del|al|am|vom|zum|le|du|au"},
    {day_ending, any, "号|號|日|числа|число"},
    {offset, any, "hace|vor|il y a;;in|in about|in another|?within|?after|dentro de|?en|dans|d'ici|через|过", -1},
    {offset_after, any, "ago|назад|前|以前|之前;;from now|?later|?später|?plus tard|спустя|后|以后|之后", -1},
    {comparative, any,
     "earlier|sooner|antes|früher|plus tôt|раньше|提前;;later|más tarde|später|plus tard|позже|推迟|延后", -1},
    {step, any,
     "the day before|the previous day|the day before that|el día anterior|el día antes|la veille|le jour d'avant|tag "
     "davor|"
     "tag zuvor|накануне|днём раньше|前一天;"
     "the day after|the next day|the following day|the day after that|día siguiente|el día después|le lendemain|"
     "le jour suivant|tag danach|tag darauf|следующий день|днём позже|第二天|后一天|次日",
     -1, 2},
    {step, any,
     "the week before|the week before that|la semana anterior|la semaine d'avant|woche davor|неделей раньше|前一周;"
     "the week after|the week after that|semana siguiente|la semaine suivante|woche danach|неделей позже|后一周",
     -7, 14},
    {recurring, any, "every|each|cada|jede~n~m|chaque|кажд~ый~ую~ое|每"},
    {offset_from, any, "before;;from|after", -1},
    {link, any,
     ",|on|of|the|at|@|in|around|about|by|for|from|between|before|after|until|de|del|des|el|la|las|a las|a "
     "la|por|en|am|um|im|"
     "den|der|ab|von|gegen|le|l'|du|à|au|vers|в|во|на|к|с|около|после|après|avant|的"},
    {since, any, "since|since the|seit|seit dem|depuis|depuis le"},
    {function_word, any,
     "and|or|but|if|so|to|with|as|is|was|will|would|works|i|we|it|that|please|instead|then|too|thanks|y|o|para|und|"
     "oder|"
     "bitte|et|ou|pour|и|или"},
};

}  // namespace

std::span<const Entry> vocabulary() { return kEntries; }

}  // namespace pipit::values

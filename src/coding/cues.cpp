#include "coding/cues.h"

#include "base/text.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

// An item that starts with a space must start a word, and one that ends with a space must end one.
constexpr std::string_view kTests = " test|pytest|unittest| тест|测试|測試|テスト|테스트| prueba";
constexpr std::string_view kFailing =
    " fail| pass| fix| green| red | broken| break| "
    "repair|пада|прох|прош|исправ|почин|слома|失败|通过|修复|失敗|直し|修正|"
    "실패|통과| falla| falh| arregl| corrig| échou| répar| fehl| beheb| schlägt";
constexpr std::string_view kAuthoring =
    " add | write | create | update | change | edit | rewrite | modify | adjust | extend | remove | delete |"
    " добав| напиш| созда| обнов| измени| перепиш| удали|添加|增加|编写|写|创建|更新|修改|删除|"
    " añad| agreg| escrib| actualiz| ajout| écri| schreib| aktualis| adicion| escrev";
constexpr std::string_view kNegation =
    " not |n't | never | without | no | не | без |不|别|勿| sin | sans | ohne | nicht ";
constexpr std::string_view kPurpose =
    " so | until | make | that | to pass| fix| satisf| fail| broken| code | чтобы | код| пада|让|使|以|代码|失败| para "
    "| pour | damit |.  ";
constexpr std::string_view kWrong =
    " is wrong| are wrong| is outdated| are outdated| is incorrect| out of date| устарел| неверн| "
    "ошибоч|有误|写错|过时";
constexpr std::string_view kRemoving =
    " remove | delete | drop | get rid| replace | move | inline| удали| убер| замени| перенес|删|移除|去掉|替换|削除|"
    " elimin| borra| supprim| entfern| lösch";
constexpr std::string_view kChanging =
    " fix | make | implement | refactor | correct | repair | handle | support | return | raise | throw | convert | use "
    "|"
    " set | should | must | needs | долж|应该|应当|必须| исправ| почин| сделай| "
    "реализ|修复|实现|改|新增|新建|追加|修正|実装| arregl| corrig| implement| crea| "
    "cambi|"
    " répar| modifi| beheb| änder| füge | erstell";
constexpr std::string_view kQuestionStarts =
    " what| where| which | why | how | who | is | are | does | do we | did | explain| describe| show | list |"
    " tell | summar| find | run | что | где | как| почему | зачем | сколько | кто | объясн| покажи| расскаж| найди| "
    "опиши|"
    " запусти| 解释| 为什么| 什么| 哪| 如何| 怎么| 运行| ¿| qué | où | pourquoi | comment | was | wo | warum | wie | "
    "welche";

/// Lower case, with a space at each end and in place of punctuation. A full stop leaves a mark of its own.
std::string spaced(std::string_view task) {
  std::string text = concat({" ", fold_case(trim(task)), " "});
  for (char& c : text) c = is_space(c) || std::string_view(",;:!?`\"()/").find(c) != std::string_view::npos ? ' ' : c;
  return replace_all(text, ". ", " .  ");
}

/// Whether a verb of writing governs the mention of tests that `before` leads up to.
bool is_object_of_authoring(std::string_view before) {
  constexpr size_t kReach = 48;
  constexpr size_t kNegationReach = 12;
  for (size_t length = 1; length <= std::min(kReach, before.size()); ++length) {
    const std::string_view phrase = before.substr(before.size() - length);
    if (!starts_with_any(phrase, kAuthoring)) continue;
    const std::string_view lead = tail(before.substr(0, before.size() - length + 1), kNegationReach);
    return !contains_any(phrase, kPurpose) && !contains_any(phrase, kNegation) && !contains_any(lead, kNegation);
  }
  return false;
}

/// As `spaced`, without the politeness that may come before an order.
std::string bare_order(std::string_view clause) {
  std::string text = spaced(clause);
  for (const std::string_view polite : {" can you ", " could you ", " would you ", " please ", " пожалуйста "}) {
    if (text.starts_with(polite)) text = spaced(text.substr(polite.size()));
  }
  return text;
}

}  // namespace

bool mentions_tests(std::string_view task) { return contains_any(spaced(task), kTests); }

bool speaks_of_mending(std::string_view task) { return contains_any(spaced(task), kFailing); }

bool is_about_failing_tests(std::string_view task) { return mentions_tests(task) && speaks_of_mending(task); }

bool asks_to_edit_tests(std::string_view task) {
  constexpr size_t kReach = 40;
  const std::string spaced_task = spaced(task);
  const std::string_view text = spaced_task;
  for (size_t at = 0; at < text.size(); ++at) {
    if (!starts_with_any(text.substr(at), kTests)) continue;
    const std::string_view after = text.substr(at, kReach);
    if (contains_any(after, kWrong)) return true;
    if (is_object_of_authoring(text.substr(0, at + 1)) && !contains_any(after, " pass|通过| прох")) return true;
  }
  return false;
}

bool mentions_method(std::string_view task) { return contains_any(spaced(task), " method| метод|方法"); }

bool mentions_class(std::string_view task) { return contains_any(spaced(task), " class| класс|类"); }

bool mentions_function(std::string_view task) { return contains_any(spaced(task), " function| функци|函数"); }

bool asks_only_to_add(std::string_view task) {
  constexpr std::string_view kAdding =
      " add | write | create | implement | define | give | needs | добав| напиш| созда| "
      "реализ|添加|增加|新增|编写|实现";
  constexpr std::string_view kMore =
      " and use | and call | and make | and update | and change | then | also | instead | replace | move | extract |"
      " async | static | property | getter | и использ| и выз| затем | вместо |并在|并用|并让|然后|同时";
  const std::string text = spaced(task);
  return contains_any(text, kAdding) && !contains_any(text, kMore);
}

bool asks_for_script(std::string_view task) {
  return contains_any(spaced(task),
                      "print|script| main| log |console|example|вывод|вывед|печат|скрипт|пример|打印|输出|脚本|示例");
}

bool asks_to_rename(std::string_view task) {
  return contains_any(spaced(task),
                      " renam|переимен|重命名|改名|更名|名前を|リネーム| renombr| renomm| renome| umbenenn| benenne");
}

bool asks_to_remove(std::string_view task) { return contains_any(spaced(task), kRemoving); }

bool asks_to_change(std::string_view task) {
  const std::string text = replace_all(spaced(task), "改名", "");
  return contains_any(text, kAuthoring) || contains_any(text, kChanging) || contains_any(text, kRemoving);
}

bool is_question(std::string_view task) {
  const std::string text = spaced(task);
  if (!contains_any(tail(trim(task), 3), "?|？")) {
    return starts_with_any(text, kQuestionStarts) && !contains_any(text, " should | must | and add | долж");
  }
  const bool is_polite_order = contains_any(text, " can you | could you | would you | please | можешь | можно |请|能");
  return !is_polite_order || !(asks_to_change(task) || asks_to_rename(task));
}

bool orders_rename(std::string_view clause) {
  const std::string text = bare_order(clause);
  // Chinese and Japanese put the verb after its object.
  return starts_with_any(text, " rename | переимен| renombr| renomm| renome| benenne") ||
         (contains_any(text, "重命名为|重命名成|改名为|更名为|にリネーム") && !is_question(clause));
}

bool orders_commit(std::string_view clause) {
  // "Commit" is also a noun, and a common name in code.
  const std::string text = bare_order(clause);
  return starts_with_any(text, " commit | 提交| закоммит| сделай коммит") && !trim(clause).starts_with("commit(") &&
         !contains_any(text, " should | must | is broken| are ");
}

bool orders_search(std::string_view clause) {
  return starts_with_any(bare_order(clause), " find | run | найди| запусти| 运行");
}

bool is_prohibition(std::string_view clause) {
  const std::string text = bare_order(clause);
  if (starts_with_any(text, " keep | leave "))
    return contains_any(text, " alone | unchanged | untouched | intact | as is ");
  return starts_with_any(text, " do not | don't | never | not | не | 不要| 别| 请勿") &&
         !contains_any(text, " forget | забуд|忘");
}

bool refers_back(std::string_view clause) {
  return contains_any(spaced(clause), " it | its | them | this | there | его | её | их | это|它");
}

bool mentions_plan(std::string_view clause) { return contains_any(spaced(clause), " plan| step| план| шаг|计划|步"); }

}  // namespace pipit::coding

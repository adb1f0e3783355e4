#include "coding/agent/wording.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace pipit::coding {
namespace {

enum Script : size_t { kLatin, kCyrillic, kHan, kOtherScripts, kScriptCount = kOtherScripts + 64 };

/// Letters of each script. Most others have a block of 128 characters to themselves.
using Tally = std::array<size_t, kScriptCount>;

Tally tally(std::string_view text) {
  Tally letters{};
  char32_t closer = 0;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at);
    if (closer != 0) {
      closer = c == closer ? 0 : closer;
    } else if (c == '`' || c == '"' || (c == '\'' && at > 1 && text[at - 2] == ' ')) {
      closer = c;
    } else if (c < 0x370 || (c >= 0x1E00 && c < 0x1F00)) {
      letters[kLatin] += c >= 0xC0 || is_letter(static_cast<char>(c)) ? 1 : 0;
    } else if (c >= 0x400 && c < 0x530) {
      ++letters[kCyrillic];
    } else if (c < 0x2000) {
      ++letters[kOtherScripts + c / 128];
    } else if (c >= 0x3040 && c < 0xD7B0) {
      // One of these says as much as several letters. Kana and Hangul take blocks that are otherwise Latin.
      letters[c >= 0xAC00 ? kOtherScripts : c < 0x3100 ? kOtherScripts + 1 : kHan] += 3;
    }
  }
  return letters;
}

/// Names in code are Latin in any language, so another script wins with a small share.
size_t script_of(std::string_view text) {
  const Tally letters = tally(text);
  const auto most = static_cast<size_t>(std::max_element(letters.begin() + 1, letters.end()) - letters.begin());
  if (letters[most] * 5 <= letters[kLatin]) return kLatin;
  return most == kHan && letters[kOtherScripts + 1] > 0 ? kOtherScripts + 1 : most;
}

/// In the order of `Phrase`, and of `Script`.
constexpr std::string_view kPhrases[][3] = {
    {"Changed: ", "Изменено: ", "已修改："},
    {"To run: ", "Запуск: ", "运行方式："},
    {"Failing before this run too: ", "Падали и до этого запуска: ", "此前就已失败的测试："},
    {"Failing: ", "Падают: ", "失败的测试："},
    {"A change was made. No test shows that it is right, so read it.",
     "Изменение внесено. Тесты не показывают, верно ли оно, поэтому прочитайте его.",
     "已做修改。没有测试证明它正确，请检查代码。"},
    {"A change was made, and the tests pass.", "Изменение внесено, тесты проходят.", "已做修改，测试通过。"},
    {"A change was made. No test broke, but none was written for this change, so read it.",
     "Изменение внесено. Тесты не сломались, но для этого изменения их нет, поэтому прочитайте его.",
     "已做修改。现有测试没有失败，但没有针对此修改的测试，请检查代码。"},
    {"Renamed: ", "Переименовано: ", "已重命名："},
    {"The tests pass already, so nothing was changed.", "Тесты уже проходят, поэтому ничего не изменено.",
     "测试已经通过，因此没有修改。"},
    {"The model found no change that works. Name a file or function, or use a larger model.",
     "Модель не нашла подходящего изменения. Укажите файл или функцию либо возьмите модель побольше.",
     "模型没有找到可行的修改。请指明文件或函数，或换用更大的模型。"},
    {"The change broke tests, so it was undone.", "Изменение сломало тесты и было отменено.",
     "修改导致测试失败，已撤销。"},
    {"If they expect the old behaviour, ask for them to change too, and allow that with editTests (--edit-tests).",
     "Если они ожидают прежнего поведения, попросите изменить и их и разрешите editTests (--edit-tests).",
     "如果测试期望的是旧行为，请要求一并修改，并通过 editTests（--edit-tests）允许。"},
    {"This was taken as a question or a remark, so nothing was changed for it.",
     "Это понято как вопрос или замечание, поэтому ничего не изменено.", "这被视为提问或说明，因此没有为它做修改。"},
    {"This run could only read, so nothing was changed.", "Запись не разрешена, поэтому ничего не изменено.",
     "本次运行只读，因此没有修改。"},
    {"It broke: ", "Сломались: ", "受影响的测试："},
    {"Not done: ", "Не сделано: ", "未完成："},
    {"No change shows that this was done: ", "По изменениям не видно, что это сделано: ", "没有修改表明此项已完成："},
    {"Named in the task, and not changed as it says: ", "Названо в задаче, но не изменено, как в ней сказано: ",
     "任务中提到但未按要求修改："},
    {"Named in the task, and left as it was: ", "Названо в задаче и оставлено как было: ", "任务中提到且保持不变："},
    {"The changes do not show that the whole task is done. The model said:",
     "По изменениям не видно, что задача выполнена целиком. Модель ответила:",
     "修改未能表明任务已全部完成。模型的回答是："},
    {"This run followed what the plan was asked for, and not each of its steps.",
     "Этот запуск выполнял то, для чего составлен план, а не каждый его шаг.",
     "本次运行按提出的要求执行，而非逐条执行计划。"},
    {"Changed and then put back: ", "Изменено и возвращено как было: ", "修改后又还原："},
    {"No file was changed.", "Ни один файл не изменён.", "没有修改任何文件。"},
    {"Changing these tests needs editTests (--edit-tests) or an approval: ",
     "Чтобы изменить эти тесты, нужен editTests (--edit-tests) или подтверждение: ",
     "修改这些测试需要 editTests（--edit-tests）或批准："},
    {"No longer run: ", "Больше не запускаются: ", "不再运行的测试："},
    {"The tests do not show that nothing broke.", "Тесты не доказывают, что ничего не сломалось.",
     "测试结果无法证明没有造成破坏。"},
    {"The word stays as text, or as the name of something else, in: ",
     "Слово осталось как текст или как имя чего-то другого в: ", "该词作为文本或其他名称保留在："},
    {"These have its name, and may still refer to it: ", "Здесь есть его имя, и ссылки могли остаться: ",
     "这些文件含有它的名称，可能仍在引用："},
    {"It was left as it is, since these files use it or may. Change them, and then ask again: ",
     "Оставлено как есть: эти файлы этим пользуются или могут. Измените их и повторите запрос: ",
     "未做改动，因为这些文件正在或可能在使用它。请先修改它们，然后再试："},
    {"Changed by a command, which a rollback does not undo: ", "Изменено командой, откат этого не отменит: ",
     "由命令修改，回滚不会撤销："},
    {"Nothing in the project's code was found for this. If it is a change, name a file or function.",
     "В коде проекта для этого ничего не нашлось. Если это изменение, укажите файл или функцию.",
     "项目代码中没有找到相关内容。如果这是一项修改，请指明文件或函数。"},
    {"That cannot be answered from the files that the model may see.",
     "По файлам, доступным модели, на это не ответить.", "根据模型可见的文件无法回答。"},
    {"Withheld from the model, as a secret or a file that git ignores: ",
     "Скрыто от модели как секрет или файл, который игнорирует git: ", "因属于机密或被 git 忽略而未向模型提供："},
    {R"(What is to happen to the file? Say only "Delete a.py", "Move a.py to folder/" or "Rename a.py to b.py".)",
     "Что сделать с файлом? Напишите только «Удали a.py», «Перемести a.py в папка/» или «Переименуй a.py в b.py».",
     "要对这个文件做什么？请只说“删除 a.py”、“移动 a.py 到 文件夹/”或“重命名 a.py 为 b.py”。"},
    {"A model this small is not given commands to run. Run it yourself, or use a larger model.",
     "Такой маленькой модели не дают запускать команды. Запустите сами или возьмите модель побольше.",
     "这么小的模型不能运行命令。请自行运行，或换用更大的模型。"},
    {"No test ran.", "Ни один тест не запустился.", "没有运行任何测试。"},
    {"The tests pass.", "Тесты проходят.", "测试通过。"},
};

}  // namespace

bool is_in_other_script(std::string_view task, std::string_view answer) {
  const size_t wanted = script_of(task);
  const Tally letters = tally(answer);
  // A name or a number is in no language.
  const bool has_words = std::ranges::count(trim(answer), ' ') > 1 || script_of(answer) != kLatin;
  if (wanted != kLatin) return has_words && letters[wanted] == 0;
  return *std::max_element(letters.begin() + 1, letters.end()) > letters[kLatin];
}

std::string_view starting_in_script_of(std::string_view task) {
  const size_t script = script_of(task);
  if (script == kCyrillic) return "root ::= [\\u0410-\\u044F] [^\\x00]*\n";
  return script == kHan ? "root ::= [\\u4E00-\\u9FFF] [^\\x00]*\n" : "";
}

std::string_view phrase(Phrase phrase, std::string_view task) {
  const size_t script = script_of(task);
  return kPhrases[static_cast<size_t>(phrase)][script < kOtherScripts ? script : kLatin];
}

std::string backed_out(std::vector<std::string> broken, std::string_view task) {
  return concat({phrase(Phrase::backed_out, task), "\n", phrase(Phrase::broken, task), some_of(std::move(broken))});
}

std::string still_used(const Names& users, std::string_view task) {
  return concat({phrase(Phrase::still_used, task), some_of({users.begin(), users.end()})});
}

std::string may_still_refer(const Names& holders, std::string_view task) {
  return holders.empty() ? ""
                         : concat({"\n", phrase(Phrase::may_refer, task), some_of({holders.begin(), holders.end()})});
}

std::string some_of(std::vector<std::string> names) {
  constexpr size_t kMostNamed = 10;
  const size_t more = names.size() - std::min(names.size(), kMostNamed);
  names.resize(names.size() - more);
  return concat({join(names, ", "), more > 0 ? " +" : "", more > 0 ? std::to_string(more) : ""});
}

}  // namespace pipit::coding

#include "coding/agent/read_task.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.h"
#include "coding/agent/solved_cases.h"
#include "coding/bytes.h"
#include "coding/clauses.h"
#include "coding/mood.h"
#include "coding/paths.h"
#include "coding/verdict.h"
#include "coding/words.h"
#include "deciding/labels.h"

namespace pipit::coding {
namespace {

using Texts = std::vector<std::string>;
using Clauses = std::span<Clause>;
/// In the order of `Act`.
using Acts = std::array<double, 5>;

/// Past these, a task is mostly pasted text.
constexpr size_t kMaxSentences = 24;
constexpr size_t kMaxSentenceBytes = 600;
/// A case that is less alike than this says nothing of a clause.
constexpr double kLeastCosine = 0.55;
/// What the log of the reader's probability is worth, in cosines.
constexpr double kReaderWeight = 0.08;
constexpr double kLeastChance = 0.01;

/// As solved cases are written, so that likeness comes from what is asked and not from what things are called.
std::string without_names(std::string_view clause) {
  clause = head(unlinked(clause), kMaxSentenceBytes);
  std::string text = replace_all(clause, "`", "");
  for (const std::string_view word : path_words(clause)) text = replace_all(text, word, "the file");
  std::string plain;
  std::string_view rest = text;
  for (const std::string_view name : names_in(text)) {
    if (name.data() < rest.data()) continue;
    const std::string_view after = rest.substr(name.data() - rest.data() + name.size());
    if (!after.starts_with('(') && !is_code_like(name)) continue;
    plain.append(rest.substr(0, name.data() - rest.data())) += 'X';
    rest = after.substr(after.starts_with('(') ? std::min(after.find(')'), after.size() - 1) + 1 : 0);
  }
  return plain.append(rest);
}

Acts acts_of(const deciding::Part& part, bool has_question_mark) {
  using deciding::Kind;
  const deciding::Kinds& kinds = part.kinds;
  const double told = kinds[Kind::order] + part.leans();
  // The reader knows apps' requests, and takes many a question about code for the description of a tool.
  const double asked = has_question_mark ? 0.3 : 0;
  return {told * (1 - asked), kinds[Kind::lookup] + kinds[Kind::supposition] + told * asked, kinds[Kind::refusal],
          kinds[Kind::remark] + kinds[Kind::report], kinds[Kind::yes] + kinds[Kind::no] + kinds[Kind::chat]};
}

/// A sentence's first words show its mood, which the rest of a long one can drown.
std::string opening_of(std::string_view text) {
  const Words words = split_words(text, 2);
  return std::string(text.substr(0, words.empty() ? 0 : words.back().end));
}

/// Raises each act by how near an opening is to those of its cases, whose cosines follow the cases' own.
Acts with_opening(Acts acts, const std::vector<SolvedCase>& cases, const Json& cosines) {
  Acts nearest{};
  for (size_t i = 0; i < cases.size() && cases.size() + i < cosines.size(); ++i) {
    double& most = nearest[static_cast<size_t>(cases[i].act)];
    most = std::max(most, cosines[cases.size() + i].get<double>() - kLeastCosine);
  }
  for (size_t act = 0; act < acts.size(); ++act)
    acts[act] = (acts[act] + kLeastChance) * std::exp(nearest[act] / kReaderWeight);
  const double sum = std::accumulate(acts.begin(), acts.end(), 0.0);
  for (double& chance : acts) chance /= sum;
  return acts;
}

/// Clauses that the reader takes for one request.
struct Piece {
  Clauses clauses;
  Acts acts;
  bool sends;
  /// Its sentence ends with a question mark.
  bool is_asked;
};

/// Follows the reader's cuts where they fall between clauses.
void add_pieces(Clauses sentence, const deciding::Utterance& said, std::vector<Piece>& pieces) {
  const deciding::Part* last = nullptr;
  Span span;
  for (Clause& clause : sentence) {
    span = {span.end, span.end + clause.text.size()};
    const size_t middle = (span.begin + span.end) / 2;
    const deciding::Part& part = said.part_at({middle, middle});
    const bool is_cut = &part != std::exchange(last, &part);
    // "It should return 0" only adds to the request before it.
    clause.begins = is_cut && part.leans() < 0.5F;
    clause.adds = part.effects[deciding::Effect::add] > 0.5F;
    clause.removes = part.effects[deciding::Effect::remove] > 0.5F;
    clause.points_back =
        part.leans() >= 0.5F || std::ranges::any_of(said.mentions, [&](const deciding::Mention& mention) {
          return mention.mark == deciding::Mark::back && span.overlaps(mention.span);
        });
    if (is_cut) {
      const bool is_asked = ends_as_question(sentence.back().text);
      pieces.push_back(
          {Clauses(&clause, 0), acts_of(part, is_asked), part.effects[deciding::Effect::send] > 0.5F, is_asked});
    }
    pieces.back().clauses = Clauses(pieces.back().clauses.data(), &clause + 1);
  }
}

/// The case that fits best, by its cosine and by the probability of its act. Plain code, if none is near.
SolvedCase nearest(const std::vector<SolvedCase>& cases, const Json& cosines, const Acts& acts) {
  SolvedCase best{};
  double best_score = -1;
  const auto weigh = [&](const SolvedCase& solved, double cosine) {
    double chance = acts[static_cast<size_t>(solved.act)];
    // "Can you deploy it?" reads as a question. To take it for an order changes no file, and only says "not done".
    if (solved.topic == Topic::outside && chance >= 0)
      chance += std::max(0.0, acts[static_cast<size_t>(Act::question)]);
    const double score = chance < 0 ? -1 : cosine + kReaderWeight * std::log(chance + kLeastChance);
    if (score > best_score) best = solved;
    best_score = std::max(best_score, score);
  };
  for (size_t act = 0; act < acts.size(); ++act) weigh({static_cast<Act>(act), Topic::code, ""}, kLeastCosine);
  for (size_t i = 0; i < std::min(cases.size(), cosines.size()); ++i) weigh(cases[i], cosines[i].get<double>());
  return best;
}

/// Rules out the acts that a piece's grammar does. `is_first` says that more follows it, and nothing comes before.
Acts possible_acts(Acts acts, const Piece& piece, bool is_alone, bool is_first) {
  const std::string text = text_of_clauses(piece.clauses);
  // The reader takes "In cart.py," or an example of a call for a question.
  const bool is_fragment = is_subordinate(text) || describes_code(text) || split(unlinked(text), ' ').size() <= 2;
  if (!is_alone && !piece.is_asked && is_fragment && act_by_opening(text) != Act::question)
    acts[static_cast<size_t>(Act::question)] = -1;
  if (is_first && piece.clauses.size() == 1 && ends_sentence(text) && describes_code(text))
    acts[static_cast<size_t>(Act::order)] = -1;
  return acts;
}

/// As opposed to "run the values through escape.py".
bool names_what_to_run(std::string_view clause) {
  const auto is_program = [](std::string_view path) { return !is_test_file(path); };
  return orders_run(clause) && std::ranges::any_of(path_words(object_of(clause)), is_program);
}

Topic checked_topic(const Clause& clause, bool sends) {
  if (clause.act == Act::order && clause.adds && has_test_as_object(clause.text)) return Topic::new_tests;
  // "Add a method to X" is as near to "Add a test for X" as anything is.
  if (clause.topic == Topic::new_tests && is_ascii(clause.text) && !stems_in(clause.text).contains("test"))
    return Topic::code;
  // "Run gen.py" names a file, and asks for no change to it.
  if (clause.act == Act::order && clause.begins && names_what_to_run(clause.text)) return Topic::outside;
  return sends && clause.topic == Topic::code && !has_subject(clause.text) ? Topic::outside : clause.topic;
}

/// For when no reader can be had. A small model labels sentences worse than their first words do.
void label_by_opening(Clauses sentence) {
  const std::optional<Act> act = act_by_opening(sentence.front().text);
  for (Clause& clause : sentence) {
    if (act && (&clause == sentence.data() || !is_linked(clause.text))) clause.act = *act;
    if (is_about_failing_tests({clause.text})) clause.topic = Topic::failing_tests;
  }
}

class TaskReader {
 public:
  TaskReader(Model& model, bool is_steered, bool may_write)
      : model_(model), is_steered_(is_steered), may_write_(may_write) {}

  Task<std::vector<TaskPart>> read(std::string task) {
    std::vector<Clause> clauses = unread_clauses(task);
    std::vector<TaskPart> unread = parts_of_task(clauses);
    const auto is_exact = [](const TaskPart& part) { return is_command(part.kind) && part.text == part.order; };
    if (std::ranges::all_of(unread, is_exact) || (!is_steered_ && !may_write_)) co_return unread;
    std::vector<Clauses> sentences;
    for (Clause& clause : clauses) {
      if (clause.begins) sentences.emplace_back(&clause, 0);
      sentences.back() = Clauses(sentences.back().data(), &clause + 1);
    }
    const size_t read_count = std::min(sentences.size(), kMaxSentences);
    const Clauses rest(sentences[read_count - 1].data() + sentences[read_count - 1].size(),
                       clauses.data() + clauses.size());
    sentences.resize(read_count);
    if (!co_await by_reader(sentences)) {
      if (!is_steered_ || !may_write_) co_return unread;
      for (const Clauses sentence : sentences) label_by_opening(sentence);
    }
    // They go with the last part, and what they name is still owed.
    for (Clause& clause : rest) clause.begins = false;
    co_return parts_of_task(clauses);
  }

 private:
  /// The reader for English comes first, since it can tell another language.
  Task<bool> by_reader(std::vector<Clauses> sentences) {
    Texts texts;
    texts.reserve(sentences.size());
    for (const Clauses sentence : sentences) texts.emplace_back(head(text_of_clauses(sentence), kMaxSentenceBytes));
    for (const bool is_foreign : {false, true}) {
      const auto read = co_await model_.host.attempt(
          effects::ReadTask{{.texts = texts, .is_foreign = is_foreign, .may_load = is_steered_}});
      const Json& labels = read.value;
      if (labels.size() != texts.size()) co_return false;
      std::vector<deciding::Utterance> utterances;
      size_t known_bytes = 0;
      for (size_t i = 0; i < texts.size(); ++i) {
        deciding::Utterance& said = utterances.emplace_back(deciding::Utterance{.text = texts[i]});
        said.words = split_words(said.text);
        said.labels.resize(said.words.size());
        said.parts.push_back({.span = {0, said.text.size()}});
        if (deciding::apply_labels(said, labels[i])) known_bytes += texts[i].size();
      }
      if (2 * known_bytes < join(texts, "").size()) continue;
      std::vector<Piece> pieces;
      for (size_t i = 0; i < texts.size(); ++i) add_pieces(sentences[i], utterances[i], pieces);
      co_return co_await label(std::move(pieces), is_foreign);
    }
    co_return false;
  }

  /// A piece has one act, and each of its clauses a topic.
  Task<bool> label(std::vector<Piece> pieces, bool is_foreign) {
    const std::vector<SolvedCase> cases = solved_cases();
    Texts texts;
    for (const Piece& piece : pieces) {
      texts.push_back(without_names(text_of_clauses(piece.clauses)));
      texts.push_back(opening_of(texts.back()));
      for (const Clause& clause : piece.clauses) texts.push_back(without_names(clause.text));
    }
    Texts others;
    others.reserve(2 * cases.size());
    for (const SolvedCase& solved : cases) others.emplace_back(solved.text);
    for (const SolvedCase& solved : cases) others.push_back(opening_of(solved.text));
    const auto cosines = co_await model_.host.attempt(
        effects::CompareTask{.texts = texts, .is_foreign = is_foreign, .may_load = is_steered_, .others = others});
    if (cosines.value.size() != texts.size()) co_return false;
    size_t row = 0;
    for (const Piece& piece : pieces) {
      Acts acts = with_opening(piece.acts, cases, cosines.value[row + 1]);
      const bool is_alone = pieces.size() == 1;
      if (!is_foreign) acts = possible_acts(acts, piece, is_alone, !is_alone && &piece == pieces.data());
      const Act act = nearest(cases, cosines.value[row], acts).act;
      row += 2;
      Acts only{-1, -1, -1, -1, -1};
      only[static_cast<size_t>(act)] = 1;
      for (Clause& clause : piece.clauses) {
        clause.act = act;
        clause.topic = nearest(cases, cosines.value[row++], only).topic;
        clause.topic = checked_topic(clause, piece.sends);
      }
    }
    co_return true;
  }

  Model& model_;
  const bool is_steered_;
  const bool may_write_;
};

}  // namespace

Task<std::vector<TaskPart>> read_task(Model& model, given::CodingInput options, bool is_steered) {
  TaskReader reader(model, is_steered, options.write() && !options.plan());
  const Texts requests = options.requests();
  if (requests.empty()) co_return co_await reader.read(options.task());
  std::vector<TaskPart> parts;
  for (const std::string& request : requests) add_plan_request(parts, co_await reader.read(request));
  co_return parts;
}

}  // namespace pipit::coding

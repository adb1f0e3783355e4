#include "remote/fault.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "remote/opaque.h"
#include "remote/phrases.h"
#include "schema/values.h"

namespace pipit::remote {
namespace {

using Retry = Fault::Retry;

constexpr size_t kMaxQuoteBytes = 400;
constexpr size_t kShortestSecret = 4;
constexpr size_t kShortestKeyLikeWord = 16;
constexpr std::string_view kRedacted = "[redacted]";
constexpr double kFirstDelayMs = 500;
constexpr int kMaxDoublings = 4;
constexpr double kMaxRetryAfterMs = 60'000;
constexpr double kLoadingDelayMs = 500;
constexpr int kMaxWaitsForLoading = 240;

// Each list is phrases with `|` between them.
constexpr std::string_view kOverflow =
    "context_length|context length|context size|context_size|context window|prompt is too long|prompt too long|"
    "input is too long|prompt length|input length|input token|model length|model token limit|"
    "exceeds the maximum number of tokens|reduce the length";
constexpr std::string_view kConstraint = "response_format|schema|grammar|structured output|guided_|invalid format";
constexpr std::string_view kRefusal =
    "support|requires|unknown|unrecognized|not allowed|not permitted|invalid|unmarshal|failed to parse grammar|"
    "conversion failed";
constexpr std::string_view kTools = "tools|tool use|tool_choice|tool choice|tool call|function call|for function";
constexpr std::string_view kFailedGeneration =
    "tool_use_failed|json_validate_failed|output_parse_failed|error parsing tool call";
constexpr std::string_view kPrefill =
    "prefill|final assistant|last message|last role|final message|end with a user|assistant messages at the end";
constexpr std::string_view kUnwanted =
    "support|unknown|unrecognized|not permitted|not allowed|is allowed|too large|deprecated";
constexpr std::string_view kOptionalParameters =
    "max_completion_tokens|max_output_tokens|max_tokens|stream_options|include|temperature|seed|stop";
/// Other means make up for these: the limit has a second name, and the reply is searched for stops.
constexpr std::string_view kReplaceable = "max_tokens|stop|include";

/// What a server said about a failure.
struct Complaint {
  int status;
  std::string message;
  /// The message with its code, type and parameter, in lower case.
  std::string clues;
  std::optional<double> delay;
};

bool is_bad_request(const Complaint& complaint) { return complaint.status == 400 || complaint.status == 422; }

std::string message_in(const Json& error) {
  if (error.is_string()) return error.get_ref<const std::string&>();
  if (error.is_array()) return error.empty() ? "" : message_in(error.front());
  // A validation error of Python's servers.
  if (!text_of(error, "msg").empty()) return concat({join(texts_of(error, "loc"), "."), ": ", text_of(error, "msg")});
  // A gateway's own message says less than that of the server behind it.
  const std::string& upstream = text_of(member(error, "metadata"), "raw");
  if (!upstream.empty()) return upstream;
  for (const char* key : {"error", "message", "detail"}) {
    if (!member(error, key).is_null()) return message_in(member(error, key));
  }
  return "";
}

/// The wait in a response's headers, or in the details of Google's errors, such as "21.5s".
std::optional<double> delay_in(given::Answer answer, const Json& error) {
  if (answer.has_retry_after_ms()) return answer.retry_after_ms();
  for (const Json& detail : items_of(member(error, "details"))) {
    const std::string& wait = text_of(detail, "retryDelay");
    const Json seconds = parse_json(wait.substr(0, wait.find('s'))).value_or(Json());
    if (seconds.is_number()) return seconds.get<double>() * 1000;
  }
  return std::nullopt;
}

Complaint read_complaint(given::Answer answer) {
  const std::string& text = answer.body();
  const Json document = parse_json(text).value_or(Json());
  // Gemini puts its error in a list.
  const Json& body = items_of(document).empty() ? document : document.front();
  const Json& error = member(body, "error").is_object() ? member(body, "error") : body;
  int status = to_int(answer.status());
  if (status == 200) status = int_of(error, "code", text_of(error, "type").contains("invalid_request") ? 400 : 500);
  std::string message = message_in(body);
  if (message.empty()) message = trim(text).starts_with('<') ? "(a web page)" : trim(text);
  // What follows repeats the request, and so mentions everything.
  const std::string_view own_words = std::string_view(message).substr(0, message.find("'input':"));
  std::string clues = to_lower(
      concat({own_words, " ", text_of(error, "code"), " '", text_of(error, "param"), "' ", text_of(error, "type")}));
  return {status, std::move(message), replace_all(clues, "invalid_request_error", ""), delay_in(answer, error)};
}

/// Servers quote a wrong key whole or in part, and an adapter's key is not among our secrets.
std::string without_key_like_words(std::string_view text) {
  std::vector<std::string> words;
  for (const std::string_view word : split(text, ' ')) {
    const bool key_like = word.size() >= kShortestKeyLikeWord && !word.starts_with("http") &&
                          std::ranges::any_of(word, [](char c) { return is_digit(c) || c == '*' || c == '-'; });
    words.emplace_back(key_like ? kRedacted : word);
  }
  return join(words, " ");
}

/// Another's words, fit to stand in our message. Secrets go first, so that shortening cannot leave half of one.
std::string quote(const Server& server, std::string text) {
  for (const std::string& secret : server.settings().secrets()) {
    if (secret.size() >= kShortestSecret) text = replace_all(text, secret, kRedacted);
  }
  std::ranges::replace_if(text, [](char c) { return c >= 0 && c < ' '; }, ' ');
  std::string_view words = trim(text);
  if (words.ends_with('.')) words.remove_suffix(1);
  return words.empty() ? "" : concat({": ", abbreviate(words, kMaxQuoteBytes)});
}

Fault broken_connection(const Server& server, given::Answer answer) {
  const std::string& how = answer.broken();
  const std::string detail = quote(server, answer.detail());
  if (how == "silent") {
    return {"timeout", concat({server.name(), " went silent", detail, ". Raise `timeout` if the model is slow."})};
  }
  if (how == "oversized") return {"limit", concat({server.name(), " sent too much", detail, ". Set `maxTokens`."})};
  if (how == "unreachable") {
    const std::string_view advice = ". Check that it is running at that address and, in a page, allows this origin.";
    return {"connection-failed", concat({"Could not reach ", server.name(), detail, advice}), Retry::later};
  }
  const std::string_view advice = ". Nothing in it was acted on. Try again.";
  return {"stream-cut", concat({"The reply from ", server.name(), " broke off", detail, advice}), Retry::later};
}

/// The lesson, if the complaint is about an optional parameter that was sent.
Json refused_parameter(const Server& server, const std::string& clues, const Json& body, const std::string& said) {
  if (!mentions(clues, kUnwanted)) return {};
  for (const std::string_view name : split(kOptionalParameters, '|')) {
    const bool was_sent = !member(body, name).is_null() || !member(member(body, "options"), name).is_null();
    if (!was_sent || !clues.contains(name) || server.refuses(name)) continue;
    const std::string warning = concat({said, "Requests now leave out `", name, "`."});
    return Server::refusal(name, mentions(name, kReplaceable) ? "" : warning);
  }
  return {};
}

/// The feature that the complaint is about, if it was asked for and a run can do without it.
std::string_view rejected_feature(const Complaint& complaint, const Asked& asked) {
  const std::string& clues = complaint.clues;
  const bool refuses = mentions(clues, kRefusal);
  const bool bad_request = is_bad_request(complaint);
  if (asked.prefill && (bad_request || refuses || clues.contains("incompatible")) && mentions(clues, kPrefill)) {
    return "prefill";
  }
  if (asked.constraint && (bad_request || refuses) && mentions(clues, kConstraint)) return "schema";
  return asked.tools && refuses && mentions(clues, kTools) ? "tools" : "";
}

/// The fault, if the request could be made another way. Ways that lose the least come first.
std::optional<Fault> avoidable(const Server& server, const Complaint& complaint, const Asked& asked,
                               const std::string& said) {
  const std::string& clues = complaint.clues;
  const auto retried = [&](Retry retry, Json lesson) { return Fault{"model-failed", said, retry, std::move(lesson)}; };
  if (server.dialect() == Dialect::openai && !asked.body.is_null() && mentions(clues, "v1/responses|responses api")) {
    if (!server.is_adapter()) return retried(Retry::changed, Object().set("dialect", "responses"));
    return Fault{"model-failed", concat({said, "Use the provider's model for the Responses API."})};
  }
  if (is_bad_request(complaint)) {
    const std::string_view name = missing_member(server, clues);
    if (!name.empty()) return retried(Retry::changed, Server::need(name));
    Json lesson = refused_parameter(server, clues, asked.body, said);
    if (!lesson.is_null()) return retried(Retry::changed, std::move(lesson));
    if (asked.opaque) {
      Fault fault = retried(Retry::bare, {});
      fault.warning = concat({said, "The model was not given its earlier reasoning back."});
      // A signature that is out of date says nothing about the next one.
      if (mentions(clues, kUnwanted)) fault.lesson = Server::refusal("opaque", fault.warning);
      return fault;
    }
  }
  const std::string_view feature = rejected_feature(complaint, asked);
  if (feature.empty()) return std::nullopt;
  return Fault{concat({feature, "-rejected"}), concat({said, "Ask in another format."}), Retry::never,
               Server::refusal(feature, concat({said, "Calls are now asked for in text, with no ", feature, "."}))};
}

Fault missing(const Server& server, const std::string& clues, const std::string& said) {
  if (!clues.contains("model") && server.dialect() == Dialect::responses) {
    return {"model-failed", concat({said,
                                    "Give a `baseURL` that has OpenAI's Responses API. If the model only needs "
                                    R"(it to reason with tools, `body: { reasoning_effort: "none" }` will do.)"})};
  }
  if (!clues.contains("model")) return {"model-failed", concat({said, "Check `baseURL`, which often ends in /v1."})};
  if (server.dialect() != Dialect::ollama) return {"model-not-found", concat({said, "Check `model`."})};
  return {"model-not-found", concat({said, "Check `model`, or run: ollama pull ", server.model()})};
}

Fault rate_limited(const Complaint& complaint, const std::string& said) {
  if (mentions(complaint.clues, "insufficient_quota|exceeded_current_quota")) {
    return {"rate-limited", concat({said, "Check the account's credit."})};
  }
  const int seconds = static_cast<int>(std::clamp(std::ceil(complaint.delay.value_or(0) / 1000), 0.0, 1e9));
  const std::string when = seconds > 0 ? concat({"in ", std::to_string(seconds), " s."}) : "later.";
  return {"rate-limited", concat({said, "Try again ", when}), Retry::later, {}, complaint.delay};
}

}  // namespace

Fault classify(const Server& server, given::Answer answer, const Asked& asked) {
  const std::string_view body = trim(answer.body());
  const bool accepted = to_int(answer.status()) == 200;
  const bool is_json = accepted && parse_json(body);
  if (!answer.broken().empty() || (accepted && !is_json && (body.empty() || body.starts_with('{')))) {
    return broken_connection(server, answer);
  }

  const Complaint complaint = read_complaint(answer);
  const int status = complaint.status;
  const bool denied = status == 401 || status == 403;
  const std::string words = quote(server, denied ? without_key_like_words(complaint.message) : complaint.message);
  if (accepted && !is_json) {
    return {"model-failed", concat({server.name(), " did not answer as a model does", words, ". Check `baseURL`."})};
  }
  const std::string what = accepted ? " failed while answering" : concat({" answered ", std::to_string(status)});
  const std::string said = concat({server.name(), what, words, ". "});

  if (denied) return {"unauthorized", concat({said, "Check the API key, and what it is allowed to use."})};
  if (status == 429) return rate_limited(complaint, said);
  // The model reads this one, so it does not name the server.
  if (mentions(complaint.clues, kFailedGeneration))
    return {"reply-rejected", concat({"The reply was refused", words, "."})};
  if (status == 413 || mentions(complaint.clues, kOverflow)) {
    return {"context-overflow", concat({said, "Shorten the request, or give the model a larger context."})};
  }
  if (std::optional<Fault> fault = avoidable(server, complaint, asked, said)) return std::move(*fault);
  if (status == 404) return missing(server, complaint.clues, said);
  // A page sees a redirect as the status 0.
  if (status < 400 && !accepted) {
    return {"model-failed", concat({said, "Redirects could leak the key: set `baseURL` to the final address."})};
  }
  if (status == 503 && complaint.clues.contains("loading model")) {
    return {"model-failed", concat({said, "Try again when it has loaded."}), Retry::loading};
  }
  if (status == 408 || status == 409 || (status >= 500 && status != 501)) {
    return {"model-failed", concat({said, "Try again, or see the server's log."}), Retry::later, {}, complaint.delay};
  }
  return {"model-failed", concat({said, "Check `model` and the other options."})};
}

std::optional<double> Retries::delay_after(const Fault& fault, given::Answer answer) {
  if (fault.retry == Retry::loading && allowed_ > 0 && waits_for_loading_++ < kMaxWaitsForLoading) {
    return kLoadingDelayMs;
  }
  if (fault.retry != Retry::later || used_ >= allowed_) return std::nullopt;
  // Clients that failed together must not all come back together.
  const double backoff = kFirstDelayMs * (1 << std::min(used_++, kMaxDoublings)) * (1 - answer.jitter() / 4);
  const double delay = std::max(0.0, fault.delay.value_or(backoff));
  return delay <= kMaxRetryAfterMs ? std::optional(delay) : std::nullopt;
}

}  // namespace pipit::remote

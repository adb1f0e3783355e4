#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "replay.h"

using namespace pipit;
using Catch::Matchers::ContainsSubstring;

namespace {

Said once(std::string_view app, const std::string& message, const Json& options = Json::object()) {
  return Replay(app).say(message, options);
}

}  // namespace

TEST_CASE("a question about a state goes to the lookup, and changes nothing") {
  CHECK(once("home", "is the front door unlocked?").calls == R"(door_status{"door":"front"})");
  const Said unanswerable = once("home", "is the hall light on?");
  CHECK_THAT(unanswerable.calls, !ContainsSubstring("switch_light"));
  CHECK(unanswerable.question("tool") != "switch_light");
}

TEST_CASE("a prohibition and a supposition run nothing") {
  CHECK(once("home", "make sure you don't unlock the door").calls.empty());
  const Said supposed = once("planner", "what would happen if I deleted the dentist task?");
  CHECK_THAT(supposed.calls, !ContainsSubstring("delete"));
  CHECK(supposed.question("tool") != "delete_task");
}

TEST_CASE("what follows a call does not repeat it") {
  Replay shop("shop");
  CHECK_THAT(shop.say("add the blue mug to my cart").calls, ContainsSubstring(R"(add_to_cart{"product":"p1")"));
  CHECK(shop.say("did that work?").calls.empty());
  CHECK(shop.say("now check out").calls.empty());
}

TEST_CASE("a thing that does not exist never becomes one that does") {
  const char* message = GENERATE("open the window", "unlock my phone", "unlock the shed door", "set the oven to 200");
  CHECK(once("home", message).calls.empty());
}

TEST_CASE("a record that does not exist is named") {
  const Said paid = once("shop", "pay Gustav 20");
  CHECK(paid.calls.empty());
  CHECK_THAT(paid.text(), ContainsSubstring("Gustav"));
  CHECK(once("shop", "add a green pen").calls.empty());
}

TEST_CASE("an action that no tool does is not done by the nearest tool") {
  CHECK(once("shop", "remove the blue mug").calls.empty());
  CHECK(once("home", "cancel the 10 minute timer").calls.empty());
  CHECK(once("home", "volume up by 10").calls.empty());
}

TEST_CASE("a time or an exception is never left out") {
  const Said later = once("home", "unlock the back door tomorrow at 8");
  CHECK(later.calls.empty());
  CHECK_THAT(later.text(), ContainsSubstring("tomorrow at 8"));
  CHECK_THAT(once("home", "turn off every light but the kitchen").calls, !ContainsSubstring("kitchen"));
}

TEST_CASE("one of two joined things is not left out in silence") {
  CHECK_THAT(once("shop", "add the teapot and a saucer to my cart").text(), ContainsSubstring("saucer"));
}

TEST_CASE("two numbers do not change one record twice unasked") {
  CHECK(once("shop", "pay Ines 42 and 50").calls.empty());
}

TEST_CASE("a number past its bounds is reported, and another can be given") {
  Replay home("home");
  const Said refused = home.say("set the volume to 150");
  CHECK(refused.calls.empty());
  CHECK_THAT(refused.text(), ContainsSubstring("from 0 to 100"));
  CHECK(home.say("80").calls == R"(set_volume{"level":80})");
  CHECK_THAT(once("home", "set the volume to -5").text(), ContainsSubstring("from 0 to 100"));
}

TEST_CASE("units, fractions and signs are worked out") {
  CHECK(once("home", "set a 2 hour timer").calls == R"(set_timer{"minutes":120})");
  CHECK(once("home", "timer for three quarters of an hour").calls == R"(set_timer{"minutes":45})");
  CHECK(once("home", "set the freezer to 12 below zero").calls == R"(set_freezer{"celsius":-12})");
  CHECK(once("shop", "pay Ines .75").calls == R"(pay{"payee":"a1","amount":0.75})");
}

TEST_CASE("a missing value is asked for, and the answer completes the call") {
  Replay shop("shop");
  const Said asked = shop.say("where is my order?");
  CHECK(text_of(asked.result, "stop") == "question");
  CHECK(flag_of(asked.result, "ok"));
  CHECK(asked.question("kind") == "missing");
  CHECK(asked.question("parameter") == "order_number");
  CHECK(shop.say("48213").calls == R"(track_order{"order_number":"48213"})");

  Replay planner("planner");
  CHECK(member(member(planner.say("delete a task").result, "question"), "options").size() == 4);
  CHECK(planner.say("the gym one").calls == R"(delete_task{"id":"t2"})");
}

TEST_CASE("words that fit several records get a choice between them") {
  Replay planner("planner");
  const Said asked = planner.say("delete the report task");
  CHECK(asked.question("kind") == "choice");
  CHECK(member(member(asked.result, "question"), "options").size() == 2);
  CHECK(planner.say("the expense one").calls == R"(delete_task{"id":"t4"})");
}

TEST_CASE("a request that was dropped is not completed by a later message") {
  Replay home("home");
  CHECK(home.say("lock the door").question("parameter") == "door");
  CHECK(home.say("never mind").calls.empty());
  CHECK_THAT(home.say("the back one").calls, !ContainsSubstring("lock_door"));
}

TEST_CASE("a value is not taken from an unrelated turn") {
  Replay shop("shop");
  CHECK(shop.say("add 5 mugs").calls == R"(add_to_cart{"product":"p1","quantity":5})");
  CHECK(shop.say("add the teapot").calls == R"(add_to_cart{"product":"p2"})");
}

TEST_CASE("the only record needs no naming") {
  CHECK(once("home", "pause the music").calls == R"(pause_music{"speaker":"s1"})");
}

TEST_CASE("dates reach their parameters, and a correction amends the record that was made") {
  CHECK(once("planner", "add a task to pay rent tomorrow").calls ==
        R"(add_task{"title":"pay rent","due":"2027-01-07"})");
  Replay planner("planner");
  CHECK(planner.say("add a call with Marcus to my calendar next Tuesday at 3").question("kind") == "confirm");
  CHECK_THAT(planner.say("yes").calls, ContainsSubstring("add_event") && ContainsSubstring("2027-01-12T15:00"));
  CHECK(planner.say("make that 4pm").calls == R"(move_event{"id":"e1","start":"2027-01-12T16:00"})");
}

TEST_CASE("a record is found by its words, or by the call before") {
  const Said deleted = once("planner", "get rid of the gym task");
  REQUIRE(deleted.calls == R"(delete_task{"id":"t2"})");
  CHECK(text_of(member(deleted.steps[0], "origins"), "id") == "record");
  CHECK(number_of(deleted.steps[0], "confidence") >= 0.8);

  Replay planner("planner");
  CHECK(planner.say("show me the dentist task").calls == R"(get_task{"id":"t1"})");
  CHECK(planner.say("delete it").calls == R"(delete_task{"id":"t1"})");
}

TEST_CASE("several requests are several calls, and what is not done is named") {
  const char* both = "lock the front door and turn off the hall light";
  CHECK(once("home", both).calls == R"(lock_door{"door":"front"} switch_light{"room":"hall","on":false})");
  CHECK(once("home", "turn on the bedroom and kitchen lights").calls ==
        R"(switch_light{"room":"bedroom","on":true} switch_light{"room":"kitchen","on":true})");

  const Said partly = once("home", "lock the back door and order me a pizza");
  CHECK(partly.calls == R"(lock_door{"door":"back"})");
  CHECK_THAT(partly.text(), ContainsSubstring("pizza"));

  const Said limited = once("home", both, Object().set("maxSteps", 1));
  CHECK(limited.calls == R"(lock_door{"door":"front"})");
  CHECK(member(limited.result, "skipped").size() == 1);
  CHECK_THAT(limited.text(), ContainsSubstring("switch light"));
}

TEST_CASE("a follow-up builds on the latest call") {
  Replay home("home");
  CHECK(home.say("bedroom light on").calls == R"(switch_light{"room":"bedroom","on":true})");
  CHECK(home.say("turn it off").calls == R"(switch_light{"room":"bedroom","on":false})");
  CHECK(home.say("and the kitchen too").calls == R"(switch_light{"room":"kitchen","on":false})");
}

TEST_CASE("a record of the call before does not stand in for one that does not exist") {
  Replay planner("planner");
  CHECK(planner.say("show me the gym task").calls == R"(get_task{"id":"t2"})");
  const Said refused = planner.say("delete the passport task");
  CHECK(refused.calls.empty());
  CHECK_THAT(refused.text(), ContainsSubstring("passport"));
}

TEST_CASE("the record before is not changed unasked when the message is about something else") {
  Replay planner("planner");
  CHECK(planner.say("show me the sales report task").calls == R"(get_task{"id":"t3"})");
  CHECK(planner.say("delete that attachment").calls.empty());
}

TEST_CASE("no option is guessed for a change, not even to offer it") {
  CHECK(once("home", "turn on the TV").question("kind") != "confirm");
  CHECK(Replay("home").say("lock the door").question("parameter") == "door");
}

TEST_CASE("a repetition does not become one date") {
  CHECK_THAT(once("planner", "add a task to water the lawn every Friday").calls, !ContainsSubstring("due"));
}

TEST_CASE("a quotation is one text, whatever requests it holds") {
  const Said added = once("planner", R"(add a task called "call Ana and then the bank")");
  CHECK(added.drafted() == R"([{"title":"call Ana and then the bank"}])");
}

TEST_CASE("a length of time moves a record from its own time") {
  CHECK(once("planner", "move yoga an hour later").drafted() == R"([{"id":"e2","start":"2027-01-08T09:00"}])");
}

TEST_CASE("a switch whose name stops something is true for stopping") {
  CHECK(once("shop", "lock my card").drafted() == R"([{"frozen":true}])");
  CHECK_THAT(once("shop", "unlock my card").calls, !ContainsSubstring("true"));
}

TEST_CASE("a decision is explained by what was read, the alternatives and the draft") {
  const Json explanation = once("home", "set the volume to 150").explanations.at(0);
  CHECK(text_of(explanation, "choice") == "ask");
  CHECK(text_of(member(explanation, "parts").at(0), "kind") == "order");
  CHECK(text_of(member(explanation, "alternatives").at(0), "tool") == "set_volume");
  CHECK(text_of(member(explanation, "draft"), "doubt") == "out-of-range");
}

TEST_CASE("below minConfidence a change is offered, and does not run") {
  const Said offered = once("planner", "get rid of the gym task", Object().set("minConfidence", 1));
  CHECK(offered.calls.empty());
  CHECK(offered.question("kind") == "confirm");
  CHECK_THAT(offered.text(), ContainsSubstring("Renew gym membership"));
}

TEST_CASE("a message past the limit is refused before anything is asked") {
  const Said refused = once("home", std::string(9000, 'a'));
  CHECK(text_of(refused.result, "code") == "limit");
  CHECK(refused.calls.empty());
}

#pragma once

#include "deciding/weigher.h"

namespace pipit::deciding {

// How the parts of a message make up its requests.

/// Reads the message as the name of one thing, whatever its words sound like. An option may be called "Call mum".
void take_as_name(Utterance& message);
/// That the message is a yes, and adds nothing to it.
float agreement_of(const Utterance& message);
/// Whether it forbids or declines something, and asks for nothing.
bool only_refuses(const Utterance& message);
/// The message without its prohibitions, if what is left stands by itself.
Utterance without_refusals(const Utterance& message);
/// Adds a whole message to a request that runs over several.
void append_message(Utterance& request, const Utterance& message, int age, const std::string& asked);

/// The message cut before each part that asks for something, apart from the first. Throws "limit" when they are many.
std::vector<Utterance> pieces_of(const Utterance& message);
/// Whether one lookup accounts for all that the pieces name, so that they need not be weighed.
bool leaves_nothing(const Weighing& whole, const std::vector<Utterance>& pieces);
/// Whether the pieces are several requests, and not one request that was put in several sentences.
bool are_separate(const Weighing& whole, const std::vector<Weighing>& pieces);

}  // namespace pipit::deciding

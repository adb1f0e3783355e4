"""Which way each measurement may move a probability. A few thousand rows cannot be trusted to find that out."""

RAISES = """
requests, overlap, wide overlap, cosine, head cosine, latest cosine, effect fits, named options, named record,
housed values, is open tool, answers question, leans on tool, shares record, memory score, memory nearest,
memory knows, memory above none, model opens, model names a tool, model name, model lift, model share,
model lifted share, model blend, overlap lead, wide overlap lead, cosine lead, head cosine lead, latest cosine lead,
memory lead, memory nearest lead, model lift lead, model blend lead, effect lead, named options lead,
housed values lead, purpose, purpose lead, latest purpose, latest purpose lead, nearest purpose, nearest purpose lead,

model same, model overlap, model near, model option, model option share, model option lift, listed with model's,
memory span, memory best, memory overlap, memory choice, memory given, meant, in order, asked for, cue, wide cue,
cue lead, wide cue lead, window cosine, window cosine lead, span cosine, span cosine lead, is mention, strength,
strength lead, label share, label lead, named, least likeness, fits date, was used, in result, picked, request cosine,
request cosine lead, written cosine, written cosine lead, written share, mention cosine, mention cosine lead,
side fits, optional side fits, backed, unit fits, follows pattern, is mention's core, whole reply, is default,
required, joined, quoted, follows colon, content first, content last, content share, cut lead, option effect,
option effect lead, option valence, option purpose, option purpose lead, takes dictation,

tool probability, memory agrees, expert agrees, expert's opinion, expert's best, weakest value, weakest lead,
values together, least named, binding lead, weakest text, weakest other
"""

LOWERS = """
supposes, refuses, only remarks, latest is idle, asks of changer, effect differs, effect opposed, cannot remove,
cannot shift, alters by lookup, chats, unnamed option, homeless values, homeless lead, corrects addition,

doubtful, tense doubt, unmarked, model rival, model elsewhere, model unlisted, memory elsewhere, memory rival,
later rival, said rival, outdone, ties, strange words, reworded, in remark, in refusal, side excepted, lacks date,
general, claimed, splits token, content before, content after,

strongest rejected, strongest overlap, unsaid values, values not model's, unused moment, unused quantity,
unused words, unused thing, unused when, unused amount, unused text, unused except, unused all, unused condition,
unused modifier, unused name, unused strange thing, unused mentions, repeats previous, model's values dropped,
unused general, unused strange general, unused content, unused content lead, drops previous, rival tool,
restarts open call
"""


def direction_of(feature: str) -> int:
    def lists(names: str) -> bool:
        return feature in (name.strip() for name in names.split(","))

    return lists(RAISES) - lists(LOWERS)

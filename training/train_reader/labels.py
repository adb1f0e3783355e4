"""What a reader says of each token. The columns are those of `TokenLabels` in bindings/embedder.ts."""

KINDS = ("do", "get", "how", "dont", "say", "log", "give", "fix", "also", "yes", "no", "chat", "tool")
EFFECTS = ("add", "remove", "set", "up", "down", "on", "off", "send", "done", "other", "read")
MARKS = ("none", "thing", "when", "amount", "text", "except", "back", "all", "condition")

START, BEGINS, FOREIGN = slice(0, 1), slice(1, 2), slice(2, 3)
KIND = slice(FOREIGN.stop, FOREIGN.stop + len(KINDS))
EFFECT = slice(KIND.stop, KIND.stop + len(EFFECTS))
MARK = slice(EFFECT.stop, EFFECT.stop + len(MARKS))
PAST = slice(MARK.stop, MARK.stop + 1)
GENERAL = slice(PAST.stop, PAST.stop + 1)
# These are no logits. Their mean over a request points the way that their mean over its tool's description does.
PURPOSE = slice(GENERAL.stop, GENERAL.stop + 96)

from collections import namedtuple

Entry = namedtuple("Entry", "time level message")


def read_entries(path):
    """Yield an Entry for each line of the form time|level|message."""
    with open(path, encoding="utf-8") as file:
        for line in file:
            parts = line.rstrip("\n").split("|", 2)
            if len(parts) == 3:
                yield Entry(*parts)

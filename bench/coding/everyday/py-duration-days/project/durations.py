import re

SECONDS = {"h": 3600, "m": 60, "s": 1}


def parse_duration(text):
    """Turn a string such as "90s" or "2h" into seconds."""
    match = re.fullmatch(r"(\d+)([a-z])", text.strip())
    if not match or match.group(2) not in SECONDS:
        raise ValueError(f"bad duration: {text!r}")
    return int(match.group(1)) * SECONDS[match.group(2)]


def format_duration(seconds):
    hours, rest = divmod(seconds, 3600)
    minutes, seconds = divmod(rest, 60)
    parts = [(hours, "h"), (minutes, "m"), (seconds, "s")]
    return " ".join(f"{value}{unit}" for value, unit in parts if value)

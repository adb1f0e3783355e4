import re

SECONDS = {"h": 3600, "m": 60, "s": 1}


def parse_duration(text):
    """Turn text such as '1h30m' into a number of seconds."""
    if not re.fullmatch(r"(\d+[hms])+", text):
        raise ValueError(f"bad duration: {text!r}")
    return sum(int(n) * SECONDS[unit] for n, unit in re.findall(r"(\d+)([hms])", text))


def format_duration(seconds):
    hours, rest = divmod(seconds, 3600)
    minutes, secs = divmod(rest, 60)
    parts = [(hours, "h"), (minutes, "m"), (secs, "s")]
    return "".join(f"{n}{unit}" for n, unit in parts if n)

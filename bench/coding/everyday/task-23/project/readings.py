import csv
from typing import NamedTuple


class Reading(NamedTuple):
    day: str
    rain_mm: float
    high_c: float


def load(lines):
    """Read one Reading per day from CSV lines, oldest first."""
    return [
        Reading(row["day"], float(row["rain_mm"]), float(row["high_c"]))
        for row in csv.DictReader(lines)
    ]

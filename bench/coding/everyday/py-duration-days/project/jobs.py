from durations import format_duration, parse_duration


class Job:
    def __init__(self, name, every):
        self.name = name
        self.interval = parse_duration(every)

    def status(self, elapsed):
        remaining = max(0, self.interval - elapsed)
        return f"{self.name}: next run in {format_duration(remaining)}"

from durations import format_duration, parse_duration


def remaining(limit, elapsed_seconds):
    left = max(0, parse_duration(limit) - elapsed_seconds)
    return f"{format_duration(left)} left"

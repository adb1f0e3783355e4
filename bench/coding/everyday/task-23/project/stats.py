def total_rain(readings):
    return sum(r.rain_mm for r in readings)


def wettest_day(readings):
    if not readings:
        return None
    return max(readings, key=lambda r: r.rain_mm).day


def mean_high(readings):
    if not readings:
        return None
    return sum(r.high_c for r in readings) / len(readings)

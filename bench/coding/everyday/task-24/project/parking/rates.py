import math

FREE_MINUTES = 15
CENTS_PER_HOUR = 250


def fee(minutes):
    if minutes <= FREE_MINUTES:
        return 0
    return math.ceil(minutes / 60) * CENTS_PER_HOUR

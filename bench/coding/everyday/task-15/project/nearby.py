import math


def distance_km(a, b):
    lat1, lon1, lat2, lon2 = map(math.radians, (*a, *b))
    h = math.sin((lat2 - lat1) / 2) ** 2 + math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    return 2 * 6371 * math.asin(math.sqrt(h))


def closest_hut(position, huts):
    """huts maps a hut's name to its (latitude, longitude)."""
    return min(huts, key=lambda name: distance_km(position, huts[name]))

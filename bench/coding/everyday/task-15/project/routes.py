import math


def distance_km(a, b):
    lat1, lon1, lat2, lon2 = map(math.radians, (*a, *b))
    h = math.sin((lat2 - lat1) / 2) ** 2 + math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    return 2 * 6371 * math.asin(math.sqrt(h))


def route_length(points):
    return sum(distance_km(a, b) for a, b in zip(points, points[1:]))


def walking_hours(points, speed_kmh=4):
    return math.ceil(route_length(points) / speed_kmh)

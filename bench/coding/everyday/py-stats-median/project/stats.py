def mean(values):
    if not values:
        raise ValueError("no values")
    return sum(values) / len(values)


def spread(values):
    if not values:
        raise ValueError("no values")
    return max(values) - min(values)

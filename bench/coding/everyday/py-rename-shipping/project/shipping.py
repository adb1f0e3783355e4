BASE_CENTS = 400
CENTS_PER_KG = 150


def calc_ship(weight_kg):
    return BASE_CENTS + round(weight_kg * CENTS_PER_KG)

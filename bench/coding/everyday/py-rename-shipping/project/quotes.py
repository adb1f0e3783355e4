import shipping


def quote(weight_kg):
    return f"{weight_kg} kg ships for ${shipping.calc_ship(weight_kg) / 100:.2f}"

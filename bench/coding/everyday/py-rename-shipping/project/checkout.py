from shipping import calc_ship


def order_total(items):
    goods = sum(item["cents"] for item in items)
    weight = sum(item["kg"] for item in items)
    return goods + calc_ship(weight)

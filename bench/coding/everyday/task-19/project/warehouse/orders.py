def can_fill(stock, order):
    return all(stock.get_qty(sku) >= count for sku, count in order.items())


def fill(stock, order):
    if not can_fill(stock, order):
        return False
    for sku, count in order.items():
        stock.pick(sku, count)
    return True

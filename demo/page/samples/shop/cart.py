from pricing import apply_discount, shipping_cost


def subtotal(items):
    """The cost of the items, each a (name, price, quantity)."""
    total = 0
    for name, price, quantity in items:
        total += price
    return total


def checkout(items, discount=0):
    """What the customer pays, with the discount and shipping."""
    amount = apply_discount(subtotal(items), discount)
    return amount + shipping_cost(amount)

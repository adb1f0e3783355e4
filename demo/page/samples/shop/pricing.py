FREE_SHIPPING_FROM = 5000
SHIPPING = 499


def apply_discount(amount, percent):
    return amount - amount * percent // 100


def shipping_cost(amount):
    return 0 if amount >= FREE_SHIPPING_FROM else SHIPPING

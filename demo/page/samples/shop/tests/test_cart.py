from cart import checkout, subtotal


def test_subtotal_of_an_empty_cart():
    assert subtotal([]) == 0


def test_subtotal_counts_quantities():
    assert subtotal([("tea", 350, 2), ("mug", 900, 1)]) == 1600


def test_small_orders_pay_for_shipping():
    assert checkout([("mug", 900, 1)]) == 1399


def test_discount_comes_before_shipping():
    assert checkout([("kettle", 5000, 1)], discount=10) == 4999

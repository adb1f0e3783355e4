from warehouse.orders import fill
from warehouse.stock import Stock


def test_fill():
    stock = Stock()
    stock.receive("BOLT", 10)
    assert fill(stock, {"BOLT": 4})
    assert not fill(stock, {"BOLT": 7})
    assert stock.quantity_on_hand("BOLT") == 6

from warehouse.reorder import to_reorder
from warehouse.stock import Stock


def test_renamed():
    stock = Stock()
    stock.receive("NUT", 3)
    assert stock.quantity_on_hand("NUT") == 3
    assert stock.quantity_on_hand("PIN") == 0
    assert not hasattr(stock, "get_qty")
    assert to_reorder(stock, {"NUT": 5, "PIN": 0}) == {"NUT": 2}

class OutOfStock(Exception):
    pass


class Inventory:
    """Quantities on hand, by SKU."""

    def __init__(self):
        self._quantities = {}

    def receive(self, sku, quantity):
        self._quantities[sku] = self.quantity(sku) + quantity

    def ship(self, sku, quantity):
        if quantity > self.quantity(sku):
            raise OutOfStock(sku)
        self._quantities[sku] -= quantity

    def quantity(self, sku):
        return self._quantities.get(sku, 0)

class Stock:
    def __init__(self):
        self._counts = {}

    def get_qty(self, sku):
        return self._counts.get(sku, 0)

    def receive(self, sku, count):
        self._counts[sku] = self.get_qty(sku) + count

    def pick(self, sku, count):
        if count > self.get_qty(sku):
            raise ValueError(f"not enough {sku}")
        self._counts[sku] -= count

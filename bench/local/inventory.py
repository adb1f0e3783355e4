import csv
from dataclasses import dataclass


@dataclass
class Item:
    name: str
    price: float
    quantity: int = 0

    def value(self):
        return round(self.price * self.quantity, 2)


class Inventory:
    def __init__(self, reorder_level=5):
        self.items = {}
        self.reorder_level = reorder_level

    def add(self, name, price, quantity=1):
        if quantity <= 0:
            raise ValueError("quantity must be positive")
        item = self.items.setdefault(name, Item(name, price))
        item.price = price
        item.quantity += quantity
        return item

    def remove(self, name, quantity=1):
        item = self.items.get(name)
        if item is None:
            raise KeyError(f"no such item: {name}")
        if quantity > item.quantity:
            raise ValueError(f"only {item.quantity} left")
        item.quantity -= quantity
        if item.quantity == 0:
            del self.items[name]

    def total_value(self):
        return sum(item.value() for item in self.items.values())

    def running_low(self):
        return sorted(
            item.name
            for item in self.items.values()
            if item.quantity < self.reorder_level
        )

    def save(self, path):
        with open(path, "w", newline="") as file:
            writer = csv.writer(file)
            for item in self.items.values():
                writer.writerow([item.name, item.price, item.quantity])

    @classmethod
    def load(cls, path):
        inventory = cls()
        with open(path, newline="") as file:
            for name, price, quantity in csv.reader(file):
                inventory.add(name, float(price), int(quantity))
        return inventory

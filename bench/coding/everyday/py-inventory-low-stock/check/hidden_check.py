import unittest

from importer import load
from inventory import Inventory, OutOfStock


class InventoryTest(unittest.TestCase):
    def test_receive_and_ship(self):
        inventory = Inventory()
        inventory.receive("bolt", 10)
        inventory.ship("bolt", 4)
        self.assertEqual(inventory.quantity("bolt"), 6)

    def test_cannot_ship_too_many(self):
        with self.assertRaises(OutOfStock):
            Inventory().ship("bolt", 1)

    def test_load(self):
        self.assertEqual(load(["sku,quantity", "nut,3", "nut,2"]).quantity("nut"), 5)

    def test_low_stock(self):
        inventory = load(["sku,quantity", "washer,1", "nut,5", "bolt,4", "screw,9", "hinge,2"])
        inventory.ship("hinge", 2)
        self.assertEqual(inventory.low_stock(5), ["bolt", "hinge", "washer"])
        self.assertEqual(inventory.low_stock(threshold=1), ["hinge"])
        self.assertEqual(inventory.quantity("screw"), 9)
        self.assertEqual(Inventory().low_stock(5), [])

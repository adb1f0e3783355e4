import csv

from inventory import Inventory


def load(lines):
    """Build an inventory from CSV lines with sku and quantity columns."""
    inventory = Inventory()
    for row in csv.DictReader(lines):
        inventory.receive(row["sku"], int(row["quantity"]))
    return inventory

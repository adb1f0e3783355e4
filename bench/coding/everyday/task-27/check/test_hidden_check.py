import unittest
import os
import tempfile

import summary
from expenses import load_expenses

ROWS = [
    {"date": "2024-01-02", "category": "food", "cents": 100},
    {"date": "2024-01-03", "category": "rent", "cents": 900},
    {"date": "2024-02-01", "category": "food", "cents": 50},
]


class Hidden(unittest.TestCase):
    def test_blank_lines(self):
        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, "x.csv")
            with open(path, "w") as file:
                file.write("\n2024-01-02,food,100\n\n\n2024-01-03,rent,900\n2024-02-01,food,50\n\n")
            self.assertEqual(load_expenses(path), ROWS)

    def test_by_category(self):
        self.assertEqual(summary.total_by_category(ROWS), {"food": 150, "rent": 900})
        self.assertEqual(summary.total_by_category([]), {})

    def test_old(self):
        self.assertEqual(summary.total(summary.in_month(ROWS, "2024-01")), 1000)

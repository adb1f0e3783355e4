import unittest

from checkout import order_total
from quotes import quote


class CheckoutTest(unittest.TestCase):
    def test_total(self):
        self.assertEqual(order_total([{"cents": 1000, "kg": 1}, {"cents": 250, "kg": 1}]), 1950)

    def test_quote(self):
        self.assertEqual(quote(3), "3 kg ships for $8.50")

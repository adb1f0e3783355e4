import unittest

from models import Invoice
from money import format_money
from render import render_invoice


class RenderTest(unittest.TestCase):
    def test_money(self):
        self.assertEqual(format_money(123450), "$1,234.50")

    def test_invoice(self):
        invoice = Invoice(12, [("Hosting", 2000), ("Domain", 950)])
        self.assertEqual(render_invoice(invoice), "Invoice #12\nHosting: $20.00\nDomain: $9.50\nTotal: $29.50")

    def test_symbol(self):
        self.assertEqual(format_money(123450, symbol="£"), "£1,234.50")

    def test_euro_invoice(self):
        invoice = Invoice(13, [("Hosting", 2000), ("Domain", 950)], "€")
        self.assertEqual(render_invoice(invoice), "Invoice #13\nHosting: €20.00\nDomain: €9.50\nTotal: €29.50")

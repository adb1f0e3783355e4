import unittest

from addressbook.contact import Contact
from addressbook.export import to_csv
from addressbook.filters import in_city


class ContactTest(unittest.TestCase):
    def test_filter(self):
        contacts = [Contact("Mill", "mill@example.com", "Leeds"), Contact("Forge", "forge@example.com")]
        self.assertEqual(in_city(contacts, "leeds"), contacts[:1])

    def test_field(self):
        self.assertEqual(Contact("Mill", "mill@example.com").phone, "")
        self.assertEqual(Contact("Mill", "mill@example.com", "Leeds", "555-0100").phone, "555-0100")

    def test_export(self):
        contacts = [Contact("Mill", "mill@example.com", "Leeds", phone="555-0100"), Contact("Forge", "f@example.com")]
        self.assertEqual(
            to_csv(contacts), "company,email,city,phone\nMill,mill@example.com,Leeds,555-0100\nForge,f@example.com,,\n"
        )

import unittest

from cookbook import Cookbook
from recipe import Recipe


class CookbookTest(unittest.TestCase):
    def setUp(self):
        self.book = Cookbook()
        self.soup = Recipe("Tomato Soup", 35)
        self.salad = Recipe("Bean Salad", 10)
        self.book.add(self.soup)
        self.book.add(self.salad)

    def test_search(self):
        self.assertEqual(self.book.search("Bean"), [self.salad])
        self.assertEqual(self.book.search("Pie"), [])

    def test_quick(self):
        self.assertEqual(self.book.quick(), [self.salad])

    def test_any_case(self):
        for query in ("soup", "SOUP", "tOMATO s"):
            self.assertEqual([recipe.title for recipe in self.book.search(query)], ["Tomato Soup"])

    def test_len(self):
        self.assertEqual(len(self.book), 2)
        self.assertEqual(len(Cookbook()), 0)

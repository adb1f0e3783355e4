import unittest

from counting import count_words


class CountingTest(unittest.TestCase):
    def test_ignores_case(self):
        self.assertEqual(count_words("Tea, tea and TEA")["tea"], 3)

    def test_min_length(self):
        self.assertEqual(count_words("a big cat", 2), {"big": 1, "cat": 1})

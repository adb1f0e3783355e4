import unittest

from recipe import Recipe


class Hidden(unittest.TestCase):
    def test_scaled(self):
        soup = Recipe("Soup", 4)
        soup.add("lentils", 300, "g")
        soup.add("stock", 1, "l")
        for servings, lentils, stock in [(6, 450, 1.5), (2, 150, 0.5), (4, 300, 1)]:
            got = soup.scaled(servings)
            self.assertIsInstance(got, Recipe)
            self.assertIsNot(got, soup)
            self.assertEqual((got.title, got.servings), ("Soup", servings))
            self.assertEqual([(i.name, i.unit) for i in got.ingredients], [("lentils", "g"), ("stock", "l")])
            self.assertAlmostEqual(got.ingredients[0].amount, lentils)
            self.assertAlmostEqual(got.ingredients[1].amount, stock)
            self.assertEqual(soup.servings, 4)
            self.assertEqual([i.amount for i in soup.ingredients], [300, 1])

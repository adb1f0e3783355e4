import unittest

from recipe import Recipe
from shopping import shopping_list


class RecipeTest(unittest.TestCase):
    def setUp(self):
        self.recipe = Recipe("Pancakes", 4)
        self.recipe.add("flour", 200, "g")

    def test_uses(self):
        self.assertTrue(self.recipe.uses("flour"))
        self.assertFalse(self.recipe.uses("rice"))

    def test_shopping_list(self):
        self.assertEqual(shopping_list([self.recipe, self.recipe]), {("flour", "g"): 400})

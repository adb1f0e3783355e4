class Cookbook:
    def __init__(self):
        self.recipes = []

    def add(self, recipe):
        self.recipes.append(recipe)

    def search(self, query):
        """Recipes whose title contains the query."""
        return [recipe for recipe in self.recipes if query in recipe.title]

    def quick(self, minutes=20):
        return [recipe for recipe in self.recipes if recipe.minutes <= minutes]

from dataclasses import dataclass, field


@dataclass
class Ingredient:
    name: str
    amount: float
    unit: str


@dataclass
class Recipe:
    title: str
    servings: int
    ingredients: list = field(default_factory=list)

    def add(self, name, amount, unit):
        self.ingredients.append(Ingredient(name, amount, unit))

    def uses(self, name):
        return any(item.name == name for item in self.ingredients)

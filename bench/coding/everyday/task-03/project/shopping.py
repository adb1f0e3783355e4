def shopping_list(recipes):
    """Sum the ingredients of several recipes, keyed by (name, unit)."""
    totals = {}
    for recipe in recipes:
        for item in recipe.ingredients:
            key = (item.name, item.unit)
            totals[key] = totals.get(key, 0) + item.amount
    return totals

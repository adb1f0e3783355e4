def to_reorder(stock, minimums):
    """How many of each SKU to buy to get back to its minimum."""
    needed = {}
    for sku, minimum in minimums.items():
        short = minimum - stock.get_qty(sku)
        if short > 0:
            needed[sku] = short
    return needed

def total(expenses):
    return sum(e["cents"] for e in expenses)


def in_month(expenses, month):
    """Keep the expenses of one month, given as YYYY-MM."""
    return [e for e in expenses if e["date"].startswith(month)]

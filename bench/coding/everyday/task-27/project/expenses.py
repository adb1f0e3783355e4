import csv


def load_expenses(path):
    """Read rows of date,category,cents (the file has no header)."""
    expenses = []
    with open(path, newline="", encoding="utf-8") as file:
        for row in csv.reader(file):
            day, category, cents = row
            expenses.append({"date": day, "category": category, "cents": int(cents)})
    return expenses

class InsufficientFunds(Exception):
    pass


class Account:
    """A balance in cents, with an optional overdraft."""

    def __init__(self, number, overdraft=0):
        self.number = number
        self.overdraft = overdraft
        self.balance = 0
        self.history = []

    def deposit(self, amount):
        self.balance += amount
        self.history.append(amount)

    def withdraw(self, amount):
        if amount > self.balance + self.overdraft:
            raise InsufficientFunds(self.number)
        self.balance -= amount
        self.history.append(-amount)

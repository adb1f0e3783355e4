import unittest

from account import Account, InsufficientFunds
from statement import statement


class AccountTest(unittest.TestCase):
    def test_statement(self):
        account = Account("001")
        account.deposit(500)
        account.withdraw(150)
        self.assertEqual(statement(account), "Account 001\n+5.00\n-1.50\nBalance 3.50")

    def test_overdraft_limit(self):
        account = Account("002", overdraft=100)
        account.withdraw(100)
        with self.assertRaises(InsufficientFunds):
            account.withdraw(1)

    def test_bad_deposit(self):
        account = Account("003")
        for amount in (0, -5):
            with self.assertRaises(ValueError):
                account.deposit(amount)
        self.assertEqual((account.balance, account.history), (0, []))

    def test_is_overdrawn(self):
        account = Account("004", overdraft=100)
        self.assertFalse(account.is_overdrawn())
        account.withdraw(1)
        self.assertTrue(account.is_overdrawn())
        account.deposit(2)
        self.assertFalse(account.is_overdrawn())

from datetime import date

from library.account import amount_owed, overdue_books
from library.loans import Loan

LOANS = [Loan("B-1", date(2024, 3, 1)), Loan("B-2", date(2024, 3, 20))]


def test_due():
    assert LOANS[0].due == date(2024, 3, 22)


def test_account():
    assert overdue_books(LOANS, date(2024, 3, 25)) == ["B-1"]
    assert amount_owed(LOANS, date(2024, 3, 25)) == 60

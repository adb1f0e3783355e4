from datetime import date, timedelta

from library.account import amount_owed
from library.loans import Loan

LOAN = Loan("B-9", date(2024, 1, 1))


def late(days):
    return date(2024, 1, 22) + timedelta(days=days)


def test_overdue():
    assert [LOAN.is_overdue(late(n)) for n in (-1, 0, 1)] == [False, False, True]


def test_cap():
    assert [LOAN.late_fee(late(n)) for n in (-3, 0, 1, 24, 25, 26, 200)] == [0, 0, 20, 480, 500, 500, 500]
    assert amount_owed([LOAN, Loan("B-8", date(2024, 1, 1))], late(99)) == 1000

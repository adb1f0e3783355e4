from dataclasses import dataclass
from datetime import date, timedelta

LOAN_DAYS = 21
CENTS_PER_DAY = 20


@dataclass
class Loan:
    book_id: str
    borrowed: date

    @property
    def due(self):
        return self.borrowed + timedelta(days=LOAN_DAYS)

    def is_overdue(self, today):
        return today >= self.due

    def late_fee(self, today):
        days_late = max(0, (today - self.due).days)
        return days_late * CENTS_PER_DAY

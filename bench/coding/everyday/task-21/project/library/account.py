def overdue_books(loans, today):
    return sorted(loan.book_id for loan in loans if loan.is_overdue(today))


def amount_owed(loans, today):
    return sum(loan.late_fee(today) for loan in loans)

from money import format_money


def render_invoice(invoice):
    rows = [f"Invoice #{invoice.number}"]
    for description, cents in invoice.lines:
        rows.append(f"{description}: {format_money(cents)}")
    rows.append(f"Total: {format_money(invoice.total())}")
    return "\n".join(rows)

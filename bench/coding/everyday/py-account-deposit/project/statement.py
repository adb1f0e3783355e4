def statement(account):
    lines = [f"Account {account.number}"]
    lines += [f"{amount / 100:+.2f}" for amount in account.history]
    lines.append(f"Balance {account.balance / 100:.2f}")
    return "\n".join(lines)

from dataclasses import dataclass


@dataclass
class Invoice:
    number: int
    lines: list  # (description, cents)
    symbol: str = "$"

    def total(self):
        return sum(cents for _, cents in self.lines)

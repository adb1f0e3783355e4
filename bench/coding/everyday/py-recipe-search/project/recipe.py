from dataclasses import dataclass, field


@dataclass
class Recipe:
    title: str
    minutes: int
    ingredients: list = field(default_factory=list)

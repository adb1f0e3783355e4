from dataclasses import dataclass


@dataclass
class Contact:
    company: str
    email: str
    city: str = ""

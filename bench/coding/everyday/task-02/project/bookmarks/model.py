from dataclasses import dataclass, field


@dataclass
class Bookmark:
    url: str
    title: str
    tags: list = field(default_factory=list)

    def matches(self, word):
        return word.lower() in self.title.lower() or word in self.tags

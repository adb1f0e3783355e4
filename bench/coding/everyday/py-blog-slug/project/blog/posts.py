from dataclasses import dataclass

from blog.text import excerpt, slugify


@dataclass
class Post:
    title: str
    body: str

    @property
    def url(self):
        return f"/posts/{slugify(self.title)}"

    @property
    def preview(self):
        return excerpt(self.body)

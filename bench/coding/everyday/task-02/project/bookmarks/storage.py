import json

from .model import Bookmark


def save(path, bookmarks):
    rows = [{"url": b.url, "title": b.title, "tags": b.tags} for b in bookmarks]
    with open(path, "w", encoding="utf-8") as file:
        json.dump(rows, file, indent=2)


def load(path):
    with open(path, encoding="utf-8") as file:
        rows = json.load(file)
    return [Bookmark(row["url"], row["title"], row["tags"]) for row in rows]

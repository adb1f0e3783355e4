import re


def slugify(title):
    return re.sub(r"[^a-z0-9]+", "-", title.lower())


def excerpt(body, length=80):
    if len(body) <= length:
        return body
    return body[:length].rstrip() + "..."

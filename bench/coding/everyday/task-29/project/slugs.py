import re


def slugify(title):
    return re.sub(r"[^a-z0-9]+", "-", title.lower())


def unique_slug(title, taken):
    base = slugify(title)
    slug, n = base, 2
    while slug in taken:
        slug = f"{base}-{n}"
        n += 1
    return slug

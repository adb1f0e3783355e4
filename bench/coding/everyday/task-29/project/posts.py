from slugs import slugify


def post_path(published, title):
    return f"posts/{published:%Y/%m}/{slugify(title)}.html"

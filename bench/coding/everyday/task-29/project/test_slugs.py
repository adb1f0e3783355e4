import unittest

from slugs import slugify, unique_slug


class SlugTest(unittest.TestCase):
    def test_spaces(self):
        self.assertEqual(slugify("Spring Release Notes"), "spring-release-notes")

    def test_unique(self):
        self.assertEqual(unique_slug("News", {"news", "news-2"}), "news-3")

import unittest

from blog.posts import Post
from blog.text import excerpt, slugify


class BlogTest(unittest.TestCase):
    def test_slug(self):
        self.assertEqual(slugify("Ten Tips & Tricks"), "ten-tips-tricks")

    def test_excerpt(self):
        self.assertEqual(excerpt("one two three", 8), "one two...")

    def test_post(self):
        post = Post("Release 2", "Out now.")
        self.assertEqual((post.url, post.preview), ("/posts/release-2", "Out now."))

    def test_no_outer_dashes(self):
        self.assertEqual(slugify("Hello, world!"), "hello-world")
        self.assertEqual(slugify("  (Draft) well-known plans?! "), "draft-well-known-plans")

    def test_default_length(self):
        self.assertEqual(excerpt("x" * 120), "x" * 120)
        self.assertEqual(Post("t", "x" * 121).preview, "x" * 120 + "...")

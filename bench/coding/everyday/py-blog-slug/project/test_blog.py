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

import unittest
import os
import shutil
import subprocess
import sys
import tempfile
from datetime import date

from posts import post_path
from slugs import slugify, unique_slug

OLD = '''

def slugify(title):
    import re
    return re.sub(r"[^a-z0-9]+", "-", title.lower())
'''


def project_tests_pass(with_old_bug):
    with tempfile.TemporaryDirectory() as folder:
        for name in os.listdir("."):
            if name.endswith(".py"):
                shutil.copy(name, folder)
        if with_old_bug:
            with open(os.path.join(folder, "slugs.py"), "a") as file:
                file.write(OLD)
        command = [sys.executable, "-B", "-m", "unittest", "test_slugs"]
        return subprocess.run(command, cwd=folder, capture_output=True, timeout=60).returncode == 0


class Hidden(unittest.TestCase):
    def test_ends(self):
        self.assertIn(slugify("What's new?"), ("what-s-new", "whats-new"))
        self.assertEqual(slugify("  (Draft) plan!! "), "draft-plan")

    def test_old(self):
        self.assertEqual(slugify("Spring Release Notes"), "spring-release-notes")
        self.assertEqual(unique_slug("News", {"news", "news-2"}), "news-3")
        self.assertEqual(post_path(date(2024, 3, 1), "Top 10"), "posts/2024/03/top-10.html")

    def test_a_test_was_added(self):
        self.assertTrue(project_tests_pass(False))
        self.assertFalse(project_tests_pass(True))

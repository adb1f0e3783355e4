import unittest
import os
import subprocess
import sys
import tempfile

LOG = "01:00|INFO|no ERROR so far\n01:01|ERROR|disk full\n01:02|WARNING|slow\n01:03|ERROR|gave up\n"


def view(*args):
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "app.log")
        with open(path, "w") as file:
            file.write(LOG)
        return subprocess.check_output([sys.executable, "logview.py", path, *args], text=True, timeout=30).splitlines()


class Hidden(unittest.TestCase):
    def test_level(self):
        self.assertEqual(view("--level", "ERROR"), ["01:01 ERROR   disk full", "01:03 ERROR   gave up"])
        self.assertEqual(view("--level", "WARNING", "--no-time"), ["WARNING slow"])

    def test_default(self):
        self.assertEqual(view(), ["01:00 INFO    no ERROR so far", "01:01 ERROR   disk full", "01:02 WARNING slow", "01:03 ERROR   gave up"])

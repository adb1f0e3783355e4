"""Compiles the modules that a run of pytest imports, which is most of the time that it takes to start.

It runs in Pyodide at build time, since bytecode belongs to one version of Python.
"""
import importlib.util
import marshal
import pathlib
import site
import sys
import zipfile

import pytest

PACKAGES = site.getsitepackages()[0] + "/"
LIBRARY = next(path for path in sys.path if path.endswith(".zip"))


def bytecode(module):
    """A .pyc that Python uses without checking the source, whose time a zip does not keep."""
    source = module.__loader__.get_data(module.__file__)
    code = compile(source, module.__file__, "exec", dont_inherit=True)
    unchecked_hash = (1).to_bytes(4, "little") + importlib.util.source_hash(source)
    return importlib.util.MAGIC_NUMBER + unchecked_hash + marshal.dumps(code)


pathlib.Path("test_sample.py").write_text("def test_fails():\n    assert [1] == [2]\n")
pytest.main(["--capture=sys", "-p", "no:faulthandler", "-p", "no:cacheprovider"])
modules = {getattr(module, "__file__", None) or "": module for module in list(sys.modules.values())}

pathlib.Path("/python_stdlib.zip").write_bytes(pathlib.Path(LIBRARY).read_bytes())
with (
    zipfile.ZipFile("/python_stdlib.zip", "a", zipfile.ZIP_DEFLATED) as library,
    zipfile.ZipFile("/packages.zip", "a", zipfile.ZIP_DEFLATED) as packages,
):
    for path, module in sorted(modules.items()):
        if not path.endswith(".py") or not hasattr(module.__loader__, "get_data"):
            continue
        # A ZipInfo has a fixed date, so the same inputs give the same zips.
        if path.startswith(LIBRARY):
            archive, name = library, path.removeprefix(LIBRARY + "/") + "c"
        elif path.startswith(PACKAGES):
            archive, name = packages, importlib.util.cache_from_source(path).removeprefix(PACKAGES)
        else:
            continue
        archive.writestr(zipfile.ZipInfo(name), bytecode(module), zipfile.ZIP_DEFLATED)

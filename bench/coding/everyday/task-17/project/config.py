import json

DEFAULTS = {
    "prefix": "db-",
    "suffix": ".tar.gz",
}


def load_config(text="{}"):
    """Merge JSON overrides into the defaults."""
    overrides = json.loads(text)
    unknown = set(overrides) - set(DEFAULTS)
    if unknown:
        raise ValueError(f"unknown settings: {sorted(unknown)}")
    return {**DEFAULTS, **overrides}

from dataclasses import dataclass

from server.parsing import parse_bool, parse_port


@dataclass
class Settings:
    host: str = "localhost"
    port: int = 8000
    debug: bool = False


def load_settings(text):
    settings = Settings()
    for line in text.splitlines():
        key, _, value = line.partition("=")
        key = key.strip()
        if key == "host":
            settings.host = value.strip()
        elif key == "port":
            settings.port = parse_port(value)
        elif key == "debug":
            settings.debug = parse_bool(value)
    return settings

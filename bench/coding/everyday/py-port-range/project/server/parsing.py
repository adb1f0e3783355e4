TRUE_WORDS = {"1", "true", "yes", "on"}


def parse_bool(value):
    return value.strip().lower() in TRUE_WORDS


def parse_port(value):
    return int(value.strip())

import sys

from stats import mean, spread


def summary(timings):
    return f"{len(timings)} runs, mean {mean(timings):.1f} ms, spread {spread(timings):.1f} ms"


if __name__ == "__main__":
    print(summary([float(line) for line in sys.stdin if line.strip()]))

import re
from collections import Counter


def count_words(text, min_length=1):
    words = re.findall(r"[a-z']+", text.lower())
    return Counter(word for word in words if len(word) >= min_length)

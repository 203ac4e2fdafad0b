"""Fails unless two folded files give each path the same share, within 3 points.

The first file has a third column, the time without a core. A quarter of its share is allowed too.
"""

import sys


def column(path, index):
    return {line.split()[0]: float(line.split()[index]) for line in open(path)}


def shares(path):
    weights = column(path, 1)
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


measured, sampled = map(shares, sys.argv[1:])
without_core = sum(column(sys.argv[1], 2).values()) / sum(column(sys.argv[1], 1).values())
allowed = 0.03 + without_core / 4
assert measured and all(abs(measured[name] - sampled[name]) <= allowed for name in measured), \
    (measured, sampled, allowed)

"""Fails unless two folded files give each path the same share, within 3 points."""

import sys


def shares(path):
    weights = {line.split()[0]: float(line.split()[1]) for line in open(path)}
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


measured, sampled = map(shares, sys.argv[1:])
assert measured and all(abs(measured[name] - sampled[name]) <= 0.03 for name in measured), \
    (measured, sampled)

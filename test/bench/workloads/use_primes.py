"""use_primes.py EXTENSION ROUNDS: spends a small part of its time in that extension."""

import sys
from importlib.machinery import ExtensionFileLoader
from importlib.util import module_from_spec, spec_from_loader

spec = spec_from_loader("primes", ExtensionFileLoader("primes", sys.argv[1]))
assert spec
primes = module_from_spec(spec)
total = 0
for _ in range(int(sys.argv[2])):
    words = {str(number * 7919 % 10007): number for number in range(60_000)}
    total += sum(len(word) * count for word, count in sorted(words.items())) + primes.count(30_000)
print(total)

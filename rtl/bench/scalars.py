"""The scalars that the benches run. All are seeded."""

import random
from itertools import count

from flow.design import BASES, Config


def uniform(bits: int, size: int) -> list[int]:
    rng = random.Random(bits)
    return [rng.getrandbits(bits) for _ in range(size)]


def largest_power(base: int, bits: int) -> int:
    power = 1
    while power * base < 1 << bits:
        power *= base
    return power


def first_divided_by(base: int, low: int, word: int) -> int:
    """Four words, of which `low` gives three, whose least factor is the base: the unit divides them as they stand."""
    top = 1 << 3 * word
    return next(k for k in count(low + top, top) if next((b for b in BASES if k % b == 0), 0) == base)


def misdivided(word: int) -> list[int]:
    """Multiples of each odd base that break the paper's Fig. 7 as printed."""
    radix = 1 << word
    # A quotient word on a threshold, which the figure rounds down.
    lows = [(base, base * (1 + radix * (h * (radix - 1) // base))) for base in BASES[1:] for h in range(1, base)]
    return [first_divided_by(base, low, word) for base, low in lows]


def both_neighbours_smooth(bits: int) -> int:
    """The hard case of `min`: a k below 2^bits with a high power of 3 in k − 1, and of 5 in k + 1."""
    threes, fives = largest_power(3, bits // 2 - 3), largest_power(5, bits // 2 - 3)
    k = 1 + threes * (-2 * pow(threes, -1, fives) % fives)
    return next(k for k in range(k, 1 << bits, threes * fives) if k % 2 and k % 7)


def edges(config: Config) -> list[int]:
    """Scalars that random ones do not come near. The unit takes whole words, so some exceed `bits`."""
    full = config.words * config.word
    lengths = {*range(10), *(n * config.word + d for n in (1, 2, 3) for d in (-1, 0, 1)), config.bits - 1, config.bits}
    powers = [1 << n for n in sorted(lengths | {full})]
    powers += [largest_power(base, config.bits - 1) * two for base in BASES[1:] for two in (1, 2)]
    scalars = [power + d for power in powers for d in (-1, 0, 1)] + misdivided(config.word)
    # A word below the carry into it. The figure loses that borrow, but its low threshold always makes up for it, so
    # these catch a repair of only one of the two errors.
    lows = (1, 1 + (1 << config.word))
    scalars += [first_divided_by(base, low, config.word) for base in BASES[1:] for low in lows]
    scalars += [both_neighbours_smooth(max(config.bits, 24))]
    return [k for k in dict.fromkeys(scalars) if k < 1 << full]

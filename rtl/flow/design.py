"""The unit's sources and parameters."""

import os
from dataclasses import dataclass
from pathlib import Path

RTL = Path(__file__).resolve().parent.parent
BUILD = RTL / "build"
LONG = "POLYRADIX_LONG" in os.environ
TOP = "mbns_recoder"
SOURCES = sorted((RTL / "src").glob("*.sv"), key=lambda path: (path.stem != "mbns_pkg", path))

# By their names in the command, in the order of the parameter SELECT.
SELECTIONS = ("unsigned", "approx", "min", "rnd")
WORDS = (12, 24)
BASES = (2, 3, 5, 7)


@dataclass(frozen=True)
class Config:
    """One setting of the parameters."""

    bits: int
    word: int
    select: str
    bases: tuple[int, ...] = BASES

    def __str__(self) -> str:
        return f"{self.bits}-w{self.word}-{self.select}-{''.join(map(str, self.bases))}"

    @property
    def words(self) -> int:
        """The paper's t."""
        return -(-self.bits // self.word)

    @property
    def parameters(self) -> dict[str, int]:
        odd_bases = sum(1 << i for i, base in enumerate(BASES[1:]) if base in self.bases)
        return {"BITS": self.bits, "WORD": self.word, "ODD_BASES": odd_bases, "SELECT": SELECTIONS.index(self.select)}


# The sizes that the paper gives figures for, with each selection.
PAPER_CONFIGS = [Config(bits, word, select) for bits in (160, 521) for word in WORDS for select in SELECTIONS]

# Every other set of bases, and lengths that fill their words or their address range, or are the least allowed.
OTHER_CONFIGS = [
    Config(192, 24, "min", (2,)),
    Config(192, 12, "approx", (2, 3)),
    Config(163, 12, "approx", (2, 5)),
    Config(384, 24, "rnd", (2, 7)),
    Config(256, 24, "approx", (2, 3, 5)),
    Config(25, 24, "unsigned", (2, 3, 7)),
    Config(13, 12, "min", (2, 5, 7)),
]

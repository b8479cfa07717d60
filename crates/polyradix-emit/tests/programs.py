"""Emitted programs that many builds share, most on curves of two words so that an emulator is soon done."""

import json
from dataclasses import dataclass
from pathlib import Path

from command import emit
from emitted import answer, encoded, scalar

from polyradix import Curve

SMALL = {
    "weierstrass": {
        "form": "short-weierstrass",
        "field": {"p": 18446744065119604601},
        "a": -3,
        "b": 97,
        "gx": 2327572671644194587,
        "gy": 2578371560143601167,
        "order": 18446744063981862221,
    },
    "edwards": {
        "form": "twisted-edwards",
        "field": {"p": 2**61 - 1},
        "a": 1,
        "d": 112,
        "gx": 1071501631227861920,
        "gy": 466036252865571026,
        "order": 576460752649155233,
    },
}


@dataclass
class Program:
    folder: Path
    function: str
    curve: Curve

    @classmethod
    def emitted(cls, folder, name, options):
        curve = Curve.from_json(json.dumps(SMALL[name])) if name in SMALL else Curve(name)
        if name in SMALL:
            (folder / "curve.json").write_text(json.dumps(SMALL[name]))
            name = folder / "curve.json"
        return cls(folder, emit(folder, name, options)["function"], curve)

    @property
    def point(self):
        return encoded(self.curve.generator)

    def cases(self, count):
        """Scalars as bytes, each with its status and product. The first two are small and large, odd and even."""
        n = self.curve.order
        ks = [12345, n * 5 // 7 & ~1, 0, n - 2][:count]
        return [(scalar(self.curve, k), answer(self.curve.generator, k)) for k in ks]

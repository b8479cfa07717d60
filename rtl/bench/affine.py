"""The schoolbook group law and ECDSA, which share nothing with the hardware or the library."""

from dataclasses import dataclass

Point = tuple[int, int] | None


@dataclass(frozen=True)
class Curve:
    name: str
    p: int
    a: int
    b: int
    generator: tuple[int, int]
    n: int
    cofactor: int = 1

    def has(self, x: int, y: int) -> bool:
        return (x**3 + self.a * x + self.b - y * y) % self.p == 0

    def negative(self, point: Point) -> Point:
        return point and (point[0], -point[1] % self.p)

    def add(self, left: Point, right: Point) -> Point:
        if left is None or right is None:
            return left or right
        (x1, y1), (x2, y2) = left, right
        if x1 == x2 and (y1 + y2) % self.p == 0:
            return None
        rise, across = (3 * x1 * x1 + self.a, 2 * y1) if x1 == x2 else (y2 - y1, x2 - x1)
        slope = rise * pow(across, -1, self.p)
        x = (slope * slope - x1 - x2) % self.p
        return x, (slope * (x1 - x) - y1) % self.p

    def times(self, k: int, point: Point) -> Point:
        total = None
        for bit in f"{k:b}":
            total = self.add(self.add(total, total), point if bit == "1" else None)
        return total

    def leftmost(self, digest: bytes) -> int:
        return int.from_bytes(digest, "big") >> max(0, 8 * len(digest) - self.n.bit_length())

    def sign(self, key: int, digest: bytes, nonce: int) -> tuple[int, int] | None:
        """None if the nonce will not do."""
        point = self.times(nonce, self.generator)
        r = point[0] % self.n if point else 0
        s = r and (self.leftmost(digest) + r * key) * pow(nonce, -1, self.n) % self.n
        return (r, s) if s else None

    def verifies(self, public: Point, digest: bytes, r: int, s: int) -> bool:
        if not (0 < r < self.n and 0 < s < self.n):
            return False
        u, v = (number * pow(s, -1, self.n) % self.n for number in (self.leftmost(digest), r))
        point = self.add(self.times(u, self.generator), self.times(v, public))
        return point is not None and point[0] % self.n == r

"""What the core promises of its key."""

from random import Random

from .device import KEY, MUL_SECRET, SLVERR, Device, Status, X, Y


def check_cycles(device: Device, count: int) -> tuple[int, int]:
    """Secrets take one path in the cycles that the generator states, and public scalars do not.

    Returns the mean cycles of a public product and of a verification.
    """
    curve, chance = device.curve, Random(3)
    device.configure(stalling=False)
    products, signings, public, verifying = set(), set(), [], []
    for key in [1, curve.n - 1, *(chance.randrange(2, curve.n - 1) for _ in range(count))]:
        device.set_key(key)
        point = device.mul_key(curve.generator)
        products.add((device.probes().cycles, device.probes().path))
        digest = chance.randbytes(32)
        if not isinstance(signature := device.sign(digest), Status):
            signings.add((device.probes().cycles, device.probes().path))
            if 1 < key < curve.n - 1:
                device.expect(device.verify(point, digest, *signature), Status.OK, "verifying its own signature")
                verifying.append(device.probes().cycles)
        device.mul_vartime(key, curve.generator)
        public.append(device.probes().cycles)
    device.expect([cycles for cycles, _ in products], [device.package.cycles], "timing secret products")
    device.expect([cycles for cycles, _ in signings], [device.package.signing_cycles], "timing signatures")
    device.expect(len(set(public)) > 2, True, "looking for a leak in the cycles of public scalars")
    device.configure()
    return sum(public[2:]) // count, sum(verifying) // len(verifying)


def check_randomisation(device: Device) -> None:
    """The random Z and the blinding each change what the core holds, and not its answer."""
    curve, states = device.curve, []
    for z, blinding in [(5, 7), (5, 7), (6, 7), (5, 8)]:
        device.configure(stalling=False)
        device.set_key(3)
        device.supply([z] * device.words + [blinding] * device.words)
        device.expect(device.mul_key(curve.generator), curve.times(3, curve.generator), "a randomised product")
        device.supply([0])
        device.check_point(curve.generator)
        states.append(device.state())
    device.expect([state == states[0] for state in states], [True, True, False, False], "comparing randomised states")
    device.supply([])
    device.configure()


def check_bad_points(device: Device) -> None:
    """A point off the curve is refused before the key is read, and stays at the port."""
    curve = device.curve
    (x, y), key = curve.generator, 5
    bad = next((x, other) for other in range(curve.p) if not curve.has(x, other))
    device.set_key(key)
    device.expect(device.mul_key(bad), Status.BAD_POINT, "a secret product off the curve")
    device.expect(device.probes().key_reads, 0, "counting reads of the key for a bad point")
    device.expect((device.read_number(X), device.read_number(Y)), bad, "the port after a refusal")
    device.expect(device.mul_vartime(key, bad), Status.BAD_POINT, "a public product off the curve")
    device.expect(device.verify(bad, b"digest", 1, 1), Status.BAD_POINT, "verifying by a key off the curve")
    device.expect(device.mul_key((x, y)), curve.times(key, (x, y)), "a secret product")
    device.expect(device.probes().key_reads > 0, True, "counting reads of the key for a good point")


def check_key(device: Device) -> None:
    """The key cannot be read, nor used after only a part of it was written."""
    generator, last = device.curve.generator, device.words - 1
    device.set_key(5)
    for word in range(device.words):
        device.expect(device.transfer(read=KEY + 4 * word)[1:], (SLVERR, 0), "a read of the key")
    for words in ([0], [last], [*range(last)], [*range(1, last + 1)], [*range(last, -1, -1)]):
        device.set_key(5)
        device.check_point(generator)
        for word in words:
            device.write(KEY + 4 * word, int(word == 0))
        device.expect(device.run(MUL_SECRET), Status.NO_KEY, f"a key with the words {words} replaced")
    device.set_key(5)
    device.wipe()
    device.expect(device.sign(b"digest"), Status.NO_KEY, "signing after a wipe")


def check_wipe(device: Device) -> None:
    """After a wipe, no bit of the whole design depends on the scalars or the entropy that went before."""
    curve, before, after = device.curve, set(), set()
    for seed in range(3):
        chance = Random(seed)
        device.configure(seed)
        device.set_key(chance.randrange(1, curve.n))
        point = device.mul_vartime(chance.randrange(1, curve.n), curve.generator)
        device.sign(chance.randbytes(32))
        device.mul_key(point)
        # The bench's own inputs are part of the state, so they go back to the same values.
        device.supply([0])
        device.configure(stalling=False)
        before.add(device.state())
        device.wipe()
        after.add(device.state())
    device.expect((len(before), len(after)), (3, 1), "counting the states before and after a wipe")
    device.supply([])
    device.configure()

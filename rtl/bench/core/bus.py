"""The register map, the interrupt, and resets in the middle of a command."""

from random import Random

from .device import (
    BUSY,
    CHECK,
    COMMAND,
    CURVE,
    DIGEST,
    DONE,
    INTERRUPT,
    KEY,
    MUL_PUBLIC,
    OKAY,
    SCALAR,
    SIGN,
    SLVERR,
    STATUS,
    VERIFY,
    Device,
    R,
    S,
    Status,
    X,
    Y,
)


def check_map(device: Device) -> None:
    chance, operands = Random(4), (X, Y, SCALAR, DIGEST, R, S)
    values = {offset: chance.getrandbits(device.bits - 1) for offset in operands}
    for offset, value in values.items():
        device.write_number(offset, value)
    readable = {STATUS, INTERRUPT, CURVE} | {offset + 4 * i for offset in operands for i in range(device.words)}
    writable = readable - {CURVE} | {COMMAND} | {KEY + 4 * i for i in range(device.words)}
    # Each refused write goes out together with a read.
    for offset in [*range(0, 0x1000, 4), X + 1, STATUS + 2]:
        write = -1 if offset in writable else offset
        responses = device.transfer(write, 0xFFFFFFFF, read=offset)[:2]
        wanted = (OKAY if offset in writable else SLVERR, OKAY if offset in readable else SLVERR)
        device.expect(responses, wanted, f"an access to {offset:#x}")
    device.expect(device.transfer(X, 0, strobes=0x7)[0], SLVERR, "a write of three bytes")
    device.expect(device.transfer(COMMAND, 8 + CHECK)[0], SLVERR, "a command above 7")
    device.expect({offset: device.read_number(offset) for offset in operands}, values, "reading the operands back")
    for command in (0, 7):
        device.expect(device.run(command), Status.BAD_COMMAND, f"the command {command}")


def check_long_numbers(device: Device) -> None:
    """A bit beyond a register's width is not dropped: the number is refused."""
    curve, (x, y) = device.curve, device.curve.generator
    device.set_key(5)
    while isinstance(signature := device.sign(b"\0"), Status):
        pass
    (r, s), public = signature, curve.times(5, curve.generator)
    cases = [
        (CHECK, {X: x, Y: y}, {X: Status.BAD_POINT, Y: Status.BAD_POINT}),
        (MUL_PUBLIC, {X: x, Y: y, SCALAR: 3}, {SCALAR: Status.BAD_SCALAR}),
        (SIGN, {KEY: 5, DIGEST: 0}, {KEY: Status.BAD_SCALAR, DIGEST: Status.BAD_SCALAR}),
        (
            VERIFY,
            {X: public[0], Y: public[1], DIGEST: 0, R: r, S: s},
            {DIGEST: Status.BAD_SCALAR, R: Status.BAD_SIGNATURE, S: Status.BAD_SIGNATURE},
        ),
    ]
    for command, operands, refusals in cases if device.bits % 32 else []:
        for long, wanted in refusals.items():
            for offset, value in operands.items():
                device.write_number(offset, value | (offset == long) << 32 * device.words - 1)
            device.expect(device.run(command), wanted, f"command {command} with a long number at {long:#x}")


def check_interrupt(device: Device) -> None:
    """A busy core refuses its operands, and the interrupt is DONE while it is enabled."""
    curve = device.curve
    device.check_point(curve.generator)
    device.write_number(SCALAR, curve.n - 2)
    device.write(INTERRUPT, 0)
    device.write(COMMAND, MUL_PUBLIC)
    device.expect(device.read(STATUS) & (BUSY | DONE), BUSY, "the status of a busy core")
    device.expect(device.transfer(X, 1, read=Y), (SLVERR, SLVERR, 0), "an access to a busy core")
    device.expect(device.transfer(COMMAND, CHECK)[0], SLVERR, "a command to a busy core")
    device.expect(device.result(), Status.OK, "a product beside refused accesses")
    device.expect(
        (device.read_number(X), device.read_number(Y)), curve.times(curve.n - 2, curve.generator), "its point"
    )
    for offset, value, status, irq in [(STATUS, 0, DONE, 0), (INTERRUPT, 1, DONE, 1), (STATUS, DONE, 0, 0)]:
        device.write(offset, value)
        device.expect((device.read(STATUS), device.probes().irq), (status, irq), "the status and the interrupt")


def check_resets(device: Device, count: int) -> None:
    """A reset at any cycle loses the command, the key and the operands, and the next command is right."""
    curve, chance = device.curve, Random(5)
    generator, key = curve.generator, curve.n - 2
    jobs = [
        lambda: device.mul_key(generator),
        lambda: device.mul_vartime(key, generator),
        lambda: device.sign(b"digest"),
        lambda: device.verify(generator, b"digest", 2, 3),
    ]
    lengths = []
    for job in jobs[:count]:
        device.configure(stalling=False)
        device.set_key(key)
        job()
        lengths.append(device.probes().cycles)
    for turn in range(count):
        device.configure(turn, polling=turn % 3 == 0)
        device.set_key(key)
        device.call("bench_reset_after", chance.randrange(1, lengths[turn % 4] - 20))
        device.expect(jobs[turn % 4](), Status.RESET, "a command that is reset")
        device.configure(turn, polling=turn % 3 == 0)
        device.expect([device.read_number(offset) for offset in (X, Y, R, S)], [0] * 4, "the port after a reset")
        device.expect(device.mul_key(generator), Status.NO_KEY, "a secret product after a reset")
        device.expect(device.mul_vartime(210, generator), curve.times(210, generator), "a product after a reset")
    device.configure()

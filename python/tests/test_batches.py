import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import P256, SAMPLE, G, scalars

from polyradix import Curve, FixedBase


@pytest.mark.parametrize("name", SAMPLE)
@given(st.data())
def test_batches_sums_and_tables_agree_with_single_products(name, data):
    curve = Curve(name)
    ks = data.draw(st.lists(scalars(curve), max_size=6))
    points = [data.draw(scalars(curve)) * curve.generator for _ in ks]
    k, p = data.draw(scalars(curve)), 3 * curve.generator
    method = data.draw(st.sampled_from([None, "naf"]))
    products = [k * p for k, p in zip(ks, points, strict=True)]
    assert curve.mul_batch_vartime(ks, points, method=method) == products
    assert curve.mul_batch_vartime(k, points, method=method) == [k * p for p in points]
    assert curve.mul_batch_vartime(ks, method=method) == [k * curve.generator for k in ks]
    assert curve.sum_vartime(ks, points) == sum(products, curve.identity)
    table = FixedBase(p, max_bytes=2000)
    assert curve.mul_batch_vartime(ks, p) == table.mul_batch_vartime(ks) == [k * p for k in ks]
    assert k * table == table * k == table.mul_vartime(k) == k * p


@pytest.mark.parametrize(("count", "threads"), [(512, 1), (1025, 1), (3073, 2), (5000, None)])
def test_rows_keep_their_order_across_pieces_and_threads(count, threads):
    multiples = [P256.identity]
    for _ in range(3 * count):
        multiples.append(multiples[-1] + G)
    rng = random.Random(count)
    ks = [rng.randrange(4) for _ in range(count)]
    expected = [multiples[k * i] for i, k in enumerate(ks)]
    assert P256.mul_batch_vartime(iter(ks), iter(multiples[:count]), threads=threads) == expected
    assert P256.mul_batch_vartime(range(count), threads=threads) == multiples[:count]
    assert P256.mul_batch_vartime(3, multiples[:count], method="naf", threads=threads) == multiples[:-1:3]
    assert FixedBase(G).mul_batch_vartime(range(count), threads=threads) == multiples[:count]


def test_a_sum_of_several_pieces():
    count = 40_000
    assert P256.sum_vartime(range(count), [G, -G] * (count // 2), threads=1) == -(count // 2) * G


def test_a_table_has_the_size_or_the_method_asked_for():
    assert 1000 < FixedBase(G, max_bytes=4096).nbytes <= 4096 < FixedBase(G).nbytes <= 160 << 10
    table = FixedBase(G, "comb:w=3")
    assert (table.method, table.point, table.mul_vartime(2)) == ("comb:w=3", G, G + G)

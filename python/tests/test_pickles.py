import copy
import pickle

import pytest
from support import P256, TOY, G

import polyradix
from polyradix import Curve, PublicKey

# It borrows a standard name, and must not come back as that curve.
CUSTOM = Curve.weierstrass(97, 2, 3, generator=(3, 6), order=5, cofactor=20, name="P-256")
# d is a square here, so the curve has points with one infinite coordinate.
INCOMPLETE = Curve.edwards(13, 1, 4)

# Version 1 in protocol 0, as the first release wrote it. Never regenerate this.
STORED = (
    b"(lcpolyradix._pickles\nrestore\np0\n(I1\nVpoint\ng0\n(I1\nVnamed curve\nVP-256\ntRL484395612939"
    b"06451759052585252797914202762949526041747995844080717082404635286L\nL361342509567497957"
    b'98585127919587881956611106672985015071877198253568414405109L\ntRp1\nag0\n(I1\nVcurve\nV{"ve'
    b'rsion":1,"name":"P-256","aliases":[],"oid":null,"form":"short-weierstrass","field":{"t'
    b'ype":"prime","bits":7,"p":"0x61"},"a":"0x2","b":"0x3","gx":"0x3","gy":"0x6","order":"0'
    b'x5","cofactor":"0x14"}\ntRag0\n(I1\nVfixed base\ng1\nVcomb:w=2\ntRag0\n(I1\nVpublic key\ng1\ntRa'
    b"ccopy_reg\n_reconstructor\np2\n(cpolyradix\nRecoding\nc__builtin__\nobject\np3\nNtR(dVmethod\nV"
    b"naf\nsVvalue\nI3\nsVnotation\nV1 0 -1\nsVterms\n(g2\n(cpolyradix\nTerm\np4\ng3\nNtR(dVdigit\np5\nI1"
    b"\nsVtwo\np6\nI2\nsVthree\np7\nI0\nsVfive\np8\nI0\nsVseven\np9\nI0\nsVtau\np10\nI0\nsbg2\n(g4\ng3\nNtR(dg5"
    b"\nI-1\nsg6\nI0\nsg7\nI0\nsg8\nI0\nsg9\nI0\nsg10\nI0\nsbtsVdoublings\nI2\nsVtriplings\nI0\nsVquintuplin"
    b"gs\nI0\nsVseptuplings\nI0\nsVfrobenius\nI0\nsVadditions\nI1\nsba."
)


def test_stored_pickles_still_load():
    point, custom, table, key, recoding = pickle.loads(STORED)
    assert (point, point.curve.name, point.curve.order) == (G, "P-256", P256.order)
    assert custom.to_json() == CUSTOM.to_json()
    assert (table.point, table.method, key) == (G, "comb:w=2", PublicKey(G))
    assert recoding == polyradix.recode(3, "naf")


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_round_trips_keep_the_generator_the_order_and_the_name(protocol):
    bare = Curve.weierstrass(**P256.parameters)
    points = [G, P256.identity, CUSTOM.generator, TOY.point(3, 6), bare.point(G.x, G.y), INCOMPLETE.point(None, 7)]
    points += [Curve(name).generator for name in ("K-233", "Ed448")]
    restored = pickle.loads(pickle.dumps(points, protocol))
    assert restored == points == copy.deepcopy(points)
    assert [p.curve.to_json() for p in restored] == [p.curve.to_json() for p in points]


def test_a_borrowed_name_does_not_make_a_named_curve():
    assert [pickle.loads(pickle.dumps(curve)).is_named for curve in (P256, CUSTOM)] == [True, False]


def test_a_list_holds_its_curve_once():
    assert pickle.dumps(CUSTOM.mul_batch_vartime(range(50))).count(b"short-weierstrass") == 1


def test_a_later_version_and_a_damaged_point_are_refused():
    with pytest.raises(polyradix.Error, match="version 2; this release reads version 1"):
        pickle.loads(STORED.replace(b"(I1\nVpoint", b"(I2\nVpoint"))
    with pytest.raises(polyradix.PointError):
        pickle.loads(STORED.replace(b"%d" % G.x, b"%d" % (G.x + 1)))

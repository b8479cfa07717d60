//! Points and scalars in the layouts of other libraries.

use crate::{assert_refused, integer, on_each_cpu, packed, pari, scalar};
use num_bigint::BigInt;
use polyradix::{Curve, Layout, Point, PointCodec, Points, Scalar, ScalarCodec, Scalars};
use sha2::{Digest, Sha256};
use std::collections::HashMap;

/// 0, and then 1/i and −1/i for i from 7 to 30. Their multiples of G are the identity and 24 points of each sign.
fn sample(curve: &Curve) -> (Scalars, Points) {
    let n = integer(&curve.order().unwrap());
    let inverses = (7..31).map(|i| BigInt::from(i).modinv(&n).unwrap());
    let numbers = [BigInt::ZERO].into_iter().chain(inverses.flat_map(|k| [k.clone(), &n - k]));
    let scalars: Vec<Scalar> = numbers.map(|k| scalar(&k)).collect();
    let points: Vec<_> = scalars.iter().map(|k| curve.generator().unwrap().mul_vartime(k)).collect();
    (packed(&scalars), Points::from_points(curve, &points).unwrap())
}

fn each(points: &Points) -> impl Iterator<Item = Point> {
    (0..).map_while(|i| points.get(i))
}

fn named(name: &str) -> Curve {
    Curve::named(name).unwrap()
}

#[test]
fn the_bytes_are_those_that_the_libraries_write() {
    let digest = |bytes: &[u8]| hex::encode(&Sha256::digest(bytes)[..8]);
    let (mut samples, mut lines) = (HashMap::new(), 0);
    for line in include_str!("layouts.txt").lines().filter(|line| !line.starts_with('#')) {
        let [layout, name, of_points, of_scalars] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (layout, curve): (Layout, _) = (layout.parse().unwrap(), named(name));
        let (scalars, points) = &*samples.entry(name).or_insert_with(|| sample(&curve));

        let bytes = points.to_bytes_in(layout).unwrap();
        assert_eq!(digest(&bytes), of_points, "{line}");
        assert_eq!(Points::from_bytes_in(&curve, &bytes, layout, 1).unwrap().as_bytes(), points.as_bytes(), "{line}");
        for (point, row) in each(points).zip(bytes.chunks(bytes.len() / points.len())).take(5) {
            assert_eq!(point.to_bytes_in(layout).unwrap(), row, "{line}");
            assert_eq!(curve.decode_point_in(row, layout), Ok(point), "{line}");
        }
        if of_scalars != "-" {
            let bytes = scalars.to_bytes_in(&curve, layout).unwrap();
            assert_eq!(digest(&bytes), of_scalars, "{line}");
            assert_eq!(
                Scalars::from_bytes_in(&curve, &bytes, layout).unwrap().as_bytes(),
                scalars.as_bytes(),
                "{line}"
            );
        }
        lines += 1;
    }
    assert_eq!(lines, 72);
}

#[test]
fn the_general_layouts_are_the_standard_encodings_in_rows() {
    for curve in ["P-521", "K-163", "Ed448", "Jubjub", "BLS12-377"].map(named) {
        let points: Vec<_> = (1..7).map(|k| curve.generator().unwrap().mul_vartime(&k.into())).collect();
        let array = Points::from_points(&curve, &points).unwrap();
        let rows = |encode: fn(&Point) -> Result<Vec<u8>, _>| points.iter().flat_map(|p| encode(p).unwrap()).collect();
        let reversed = array.as_bytes().chunks(curve.field_bytes()).flat_map(|c| c.iter().rev().copied()).collect();
        let mut cases: Vec<(_, Vec<u8>)> = vec![(Layout::LittleEndian, reversed)];
        match curve.parameters().form() {
            "twisted-edwards" => cases.push((Layout::Rfc8032, rows(Point::to_bytes))),
            _ => cases.extend([
                (Layout::Sec1, rows(Point::to_bytes)),
                (Layout::Sec1Compressed, rows(Point::to_compressed_bytes)),
            ]),
        }
        for (layout, bytes) in cases {
            assert_eq!(array.to_bytes_in(layout).unwrap(), bytes, "{layout} on {curve:?}");
            assert_eq!(Points::from_bytes_in(&curve, &bytes, layout, 1).unwrap().as_bytes(), array.as_bytes());
        }
    }
    let identity = named("P-256").identity();
    assert_eq!(identity.to_bytes_in(Layout::Sec1Compressed).unwrap(), [0]);
    assert_eq!(identity.curve().decode_point_in(&[0], Layout::Sec1), Ok(identity.clone()));
    let array = Points::from_points(identity.curve(), [&identity]).unwrap();
    assert_eq!(array.to_bytes_in(Layout::Sec1Compressed).unwrap(), [0; 33]);
}

/// Small curves have the points that random ones miss: x = 0, y = 0, and those that are their own negatives.
#[test]
fn a_short_row_is_a_point_only_if_that_point_is_written_so() {
    let (p, a) = (Scalar::from(61), Scalar::from(1));
    let curves = [
        Curve::weierstrass(&p, &a, &0.into()),
        Curve::weierstrass(&p, &a, &9.into()),
        Curve::edwards(&p, &a, &2.into()),
    ];
    for curve in curves.map(Result::unwrap) {
        let finite = (0..61 * 61).filter(|i| curve.point(&(i / 61).into(), &(i % 61).into()).is_ok()).count();
        let is_edwards = curve.parameters().form() == "twisted-edwards";
        for layout in [Layout::ArkworksCompressed, if is_edwards { Layout::Rfc8032 } else { Layout::Sec1Compressed }] {
            let (codec, mut found) = (PointCodec::new(&curve, layout).unwrap(), 0);
            let tags = if codec.width() == 1 { vec![vec![]] } else { (0..8).map(|tag| vec![tag]).collect() };
            for row in tags.iter().flat_map(|tag| (0..=255).map(move |last| [tag, &[last][..]].concat())) {
                if let Ok(points) = codec.read_part(row.clone(), 1, 1) {
                    assert_eq!(codec.write(&points).unwrap(), row, "{layout}");
                    found += 1;
                }
            }
            assert_eq!(found, finite + usize::from(!is_edwards), "{layout}");
        }
    }
    let with_origin = Curve::weierstrass(&p, &a, &0.into()).unwrap();
    assert_refused(PointCodec::new(&with_origin, Layout::ArkworksMemory), "has no form");
}

#[test]
fn a_long_compressed_array_is_read_on_every_kernel_and_on_threads() {
    let (curve, layout) = (named("BN254"), Layout::ArkworksCompressed);
    let points = sample(&curve).1;
    let bytes = points.to_bytes_in(layout).unwrap();
    for curve in on_each_cpu(&curve) {
        let read = Points::from_bytes_in(&curve, &bytes[..32 * 11], layout, 1).unwrap();
        assert_eq!(read.as_bytes(), &points.as_bytes()[..64 * 11]);
    }
    let mut long = bytes.repeat(30);
    assert_eq!(Points::from_bytes_in(&curve, &long, layout, 3).unwrap().as_bytes(), points.as_bytes().repeat(30));
    // 4³ + 3 is not a square.
    long[32 * 1400..][..32].copy_from_slice(&[&[4], &[0; 31][..]].concat());
    let error = Points::from_bytes_in(&curve, &long, layout, 3).unwrap_err().to_string();
    assert_eq!(error, "at index 1400: in the layout arkworks-compressed, the point is not on the curve BN254");
    long[32 * 700 + 31] |= 0xc0;
    assert_refused(
        Points::from_bytes_in(&curve, &long, layout, 3),
        "index 700: in the layout arkworks-compressed, the flags",
    );
    long[32 * 200 + 31] = 0x3f;
    assert_refused(
        PointCodec::new(&curve, layout).unwrap().read_part(long, 5000, 3),
        "index 5200: in the layout arkworks-compressed, a coordinate is out of range",
    );
}

#[test]
fn a_count_is_skipped_only_if_it_is_right() {
    let curve = named("BN254");
    let (scalars, points) = sample(&curve);
    let (little, big) = (49u64.to_le_bytes(), 49u32.to_be_bytes());
    for (layout, count) in [
        (Layout::Arkworks, &little[..]),
        (Layout::ArkworksCompressed, &little),
        (Layout::GnarkMemory, &little),
        (Layout::Gnark, &big),
        (Layout::GnarkCompressed, &big),
    ] {
        let bytes = [count, &points.to_bytes_in(layout).unwrap()].concat();
        assert_eq!(Points::from_bytes_in(&curve, &bytes, layout, 1).unwrap().as_bytes(), points.as_bytes());
        assert_refused(Points::from_bytes_in(&curve, &bytes[..bytes.len() - 64], layout, 1), "a vector's count");
        let bytes = [count, &scalars.to_bytes_in(&curve, layout).unwrap()].concat();
        assert_eq!(Scalars::from_bytes_in(&curve, &bytes, layout).unwrap().as_bytes(), scalars.as_bytes());
        assert_refused(Scalars::from_bytes_in(&curve, &bytes[..bytes.len() - 32], layout), "a vector's count");
        assert_refused(Scalars::from_bytes(bytes, 32), "begins with its count, name the right layout");
    }
    assert!(Points::from_bytes_in(&curve, &[0; 8], Layout::Arkworks, 1).unwrap().is_empty());
    assert_refused(Points::from_bytes_in(&curve, &[0; 8], Layout::Halo2curves, 1), "ends after 8");
}

#[test]
fn padding_may_hold_anything_and_a_flag_may_not() {
    let (g, layout) = (named("BN254").generator().unwrap(), Layout::Arkworks05Memory);
    let mut row = g.to_bytes_in(layout).unwrap();
    row[65..].fill(0xa5);
    assert_eq!(g.curve().decode_point_in(&row, layout), Ok(g.clone()));
    for flag in [1, 2] {
        row[64] = flag;
        assert_refused(g.curve().decode_point_in(&row, layout), "flags");
    }
}

#[test]
fn an_array_in_another_layout_is_refused_with_that_layouts_name() {
    for curve in ["BN254", "BLS12-381"].map(named) {
        let points = sample(&curve).1.slice(0..33).unwrap();
        for written in Layout::all().filter(|&layout| PointCodec::new(&curve, layout).is_ok()) {
            let bytes = points.to_bytes_in(written).unwrap();
            for asked in [Layout::Polyradix, Layout::Arkworks, Layout::GnarkMemory] {
                match Points::from_bytes_in(&curve, &bytes, asked, 1).map_err(|error| error.to_string()) {
                    Ok(read) => assert_eq!(read.as_bytes(), points.as_bytes(), "{written} as {asked}"),
                    Err(message) => {
                        let names =
                            message.split_once("can be read as").unwrap_or_else(|| panic!("{written}: {message}")).1;
                        assert!(names.split([' ', ',']).any(|name| name == written.name()), "{written}: {message}");
                    }
                }
            }
        }
        let cut = Points::from_bytes(&curve, points.as_bytes()[..500].to_vec());
        assert!(!cut.unwrap_err().to_string().contains("layout"));
    }
}

#[test]
fn a_librarys_scalars_are_below_the_order() {
    let curve = named("BLS12-381");
    let n = integer(&curve.order().unwrap());
    let edge = packed(&[scalar(&(&n - 1)), scalar(&n)]);
    let little = edge.to_bytes_in(&curve, Layout::LittleEndian).unwrap();
    assert_eq!(little[32..], n.to_bytes_le().1);
    assert_eq!(Scalars::from_bytes_in(&curve, &little, Layout::LittleEndian).unwrap().as_bytes(), edge.as_bytes());
    for layout in [Layout::Arkworks, Layout::Blst, Layout::BlstFr] {
        assert_refused(Scalars::from_bytes_in(&curve, &little, layout), "at index 1: the scalar is not below");
        assert_refused(edge.to_bytes_in(&curve, layout), "at index 1: the scalar is too large");
    }
    assert_refused(Scalars::from_bytes_in(&curve, &little, Layout::BlstMemory), "blst-fr");
    assert_refused(ScalarCodec::new(&curve, Layout::Gnark, Some(8)), "has 32 bytes, not 8");
    assert_refused(ScalarCodec::without_curve(Layout::GnarkMemory, 32), "curve is needed");

    // Scalars of another width are padded, or lose only zeros.
    let (short, long) = (Scalars::from_bytes([1, 2], 2).unwrap(), Scalars::from_bytes([0, 1, 2, 3, 0, 0], 3).unwrap());
    assert_eq!(short.to_bytes_in(&curve, Layout::Arkworks).unwrap(), [&[2, 1], &[0; 30][..]].concat());
    assert_eq!(ScalarCodec::without_curve(Layout::Polyradix, 3).unwrap().write(&short).unwrap(), [0, 1, 2]);
    let codec = ScalarCodec::without_curve(Layout::LittleEndian, 2).unwrap();
    assert_eq!(codec.write(&long.slice(0..1).unwrap()).unwrap(), [2, 1]);
    assert_refused(codec.write(&long), "at index 1");
}

#[test]
fn a_layout_has_a_name_and_only_its_librarys_curves() {
    for layout in Layout::all() {
        assert_eq!(layout.to_string().to_uppercase().parse(), Ok(layout));
    }
    assert_refused("ark".parse::<Layout>(), "the layouts are polyradix, little-endian");
    for (layout, name) in [(Layout::Blst, "BN254"), (Layout::GnarkCompressed, "secp256k1"), (Layout::Arkworks, "K-163")]
    {
        assert_refused(named(name).identity().to_bytes_in(layout), "has no form for the points");
        assert_refused(named(name).decode_point_in(&[0; 32], layout), "has no form for the points");
    }
    let g = named("BN254").generator().unwrap();
    let compressed = g.to_compressed_bytes_in(Layout::Arkworks).unwrap();
    assert_eq!(compressed, [&[1], &[0; 31][..]].concat());
    assert_eq!(g.curve().decode_point_in(&compressed, Layout::Arkworks), Ok(g.clone()));
    assert_refused(g.to_compressed_bytes_in(Layout::GnarkMemory), "no compressed form");
    assert_refused(g.curve().decode_point_in(&[0; 33], Layout::Arkworks), "has 64 or 32 bytes, not 33");

    let copy = Curve::from_json(&g.curve().to_json()).unwrap();
    assert_eq!(copy.generator().unwrap().to_bytes_in(Layout::GnarkCompressed), g.to_compressed_bytes());
}

#[test]
fn without_a_layout_our_bytes_read_back_and_a_refusal_names_the_others() {
    let curve = named("BN254");
    let mut refused = 0;
    for p in each(&sample(&curve).1) {
        let ours = p.to_compressed_bytes().unwrap();
        assert_eq!(curve.decode_point(&ours).as_ref(), Ok(&p));
        for layout in [Layout::Arkworks, Layout::ArkworksCompressed, Layout::Halo2curvesCompressed, Layout::GnarkMemory]
        {
            let theirs = p.to_bytes_in(layout).unwrap();
            match curve.decode_point(&theirs) {
                // Only bytes that we could have written ourselves.
                Ok(q) => assert!([q.to_bytes(), q.to_compressed_bytes()].contains(&Ok(theirs))),
                error => {
                    assert_refused(error, layout.name());
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 160);
    for curve in ["Grumpkin", "BLS12-377"].map(named) {
        for layout in [Layout::Arkworks, Layout::ArkworksCompressed, Layout::Gnark, Layout::GnarkCompressed] {
            let theirs = curve.generator().unwrap().to_bytes_in(layout).unwrap();
            assert_refused(curve.decode_point(&theirs), layout.name());
        }
    }
}

#[test]
fn bytes_that_are_two_points_of_pallas_need_a_layout() {
    let curve = named("Pallas");
    let rows = (0..40).map(|i| [&[2, 0, i], &[0; 30][..]].concat());
    let mut counts = [0; 2];
    for row in rows {
        let Ok(standard) = curve.decode_point_in(&row, Layout::Sec1) else { continue };
        let other = curve.decode_point_in(&row, Layout::Arkworks);
        counts[usize::from(other.is_ok())] += 1;
        match other {
            Ok(_) => assert_refused(curve.decode_point(&row), "sec1 and another in arkworks"),
            Err(_) => assert_eq!(curve.decode_point(&row), Ok(standard)),
        }
    }
    assert!(counts[0] > 3 && counts[1] > 3, "{counts:?}");
}

#[test]
fn points_outside_the_subgroup_stay_unmarked() {
    for curve in ["BLS12-377", "Jubjub"].map(named) {
        let points = pari::evaluate(&curve, &vec!["random(E)".into(); 8]);
        let bytes = Points::from_points(&curve, &points).unwrap().to_bytes_in(Layout::ArkworksCompressed).unwrap();
        let read = Points::from_bytes_in(&curve, &bytes, Layout::ArkworksCompressed, 1).unwrap();
        let n = curve.order().unwrap();
        for (p, expected) in each(&read).zip(&points) {
            assert_eq!(
                p.is_in_subgroup().unwrap(),
                pari::products(expected, std::slice::from_ref(&n))[0].is_identity()
            );
        }
        assert_refused(read.into_subgroup(1), "not in the subgroup");
    }
}

//! A program that names only P-256, and so links no other curve: hashing, products, a sum and an encoding.

use polyradix::Error;
use polyradix::p256::{Point, Scalar};

fn main() -> Result<(), Error> {
    // A Pedersen commitment to 42, with a second generator whose logarithm nobody knows.
    let h = Point::hash_to_curve(b"second generator", b"example.com commitments v1")?;
    let (value, blind) = (Scalar::from(42), Scalar::generate()?);
    let sent = (Point::mul_by_generator(&value) + h * blind).to_bytes();

    // Once it is opened, the value and the blind are public.
    let expected = Point::sum_vartime(&[Point::generator(), h], &[value, blind], 1)?;
    assert_eq!(Point::decode(&sent[..])?, expected);
    println!("{expected:?}");
    Ok(())
}

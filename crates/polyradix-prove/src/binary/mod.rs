//! Proves the binary fields' products and squares, which the compiler builds from intrinsics.
//!
//! Every [`Word`] stays linear over GF(2) in the bits of the inputs and of their words' carry-less products. So a result
//! is right for all inputs if the part that each of those bits has in it is right.

mod aarch64;
mod lanes;
mod machine;
mod program;
mod state;
mod word;
mod x86;

use crate::Result;
pub use machine::Code;
pub use program::{Instances, Program};
pub use state::{Argument, Call, Constants, Rounds};
pub use word::{Atom, Word};

/// The exponents of a field's polynomial, from the highest down.
#[derive(Clone, Copy)]
pub struct Field(pub &'static [usize]);

/// Those of NIST's binary curves.
pub const FIELDS: [Field; 5] = [
    Field(&[163, 7, 6, 3, 0]),
    Field(&[233, 74, 0]),
    Field(&[283, 12, 7, 5, 0]),
    Field(&[409, 87, 0]),
    Field(&[571, 10, 5, 2, 0]),
];

impl std::fmt::Display for Field {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "GF(2^{})", self.degree())
    }
}

/// Adds `word`·z^place to a polynomial.
fn add_at(sum: &mut [Word], word: &Word, place: usize) {
    for (i, sum) in sum[place / 64..][..2].iter_mut().enumerate() {
        *sum = sum.xor(&word.linear(|pattern| (u128::from(pattern) << (place % 64) >> (64 * i)) as u64));
    }
}

impl Field {
    pub fn degree(self) -> usize {
        self.0[0]
    }

    /// An element is any polynomial in so many words.
    pub fn words(self) -> usize {
        2 * self.degree().div_ceil(128)
    }

    /// Whether `result` is congruent to a·b: their difference is divided by the field's polynomial.
    fn check_product(self, result: &[Word], a: &[Word], b: &[Word]) -> Result<()> {
        let mut difference = result.to_vec();
        difference.resize(2 * self.words() + 1, Word::default());
        for (i, a) in a.iter().enumerate() {
            for (j, b) in b.iter().enumerate() {
                for (sum, half) in difference[i + j..].iter_mut().zip(a.product(b)?) {
                    *sum = sum.xor(&half);
                }
            }
        }
        for i in (self.degree() / 64..2 * self.words()).rev() {
            let place = self.degree().max(64 * i);
            let quotient = difference[i].linear(|pattern| pattern >> (place % 64));
            self.0.iter().for_each(|exponent| add_at(&mut difference, &quotient, place - self.degree() + exponent));
        }
        match difference.iter().find_map(|word| word.terms().first()) {
            Some((atom, _)) => Err(format!("the part of {atom:?} in its result is not the formula's")),
            None => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// a·b.
    Mul,
    /// a·b and c·d.
    Mul2,
    /// a, squared so many times.
    Sqr,
    /// The same for each of two or three elements, in place.
    SquareEach,
}

impl Operation {
    const ALL: [(Self, &str); 4] =
        [(Self::Mul, "mul"), (Self::Mul2, "mul2"), (Self::Sqr, "sqr"), (Self::SquareEach, "square_each")];

    /// How many elements it may be given.
    pub fn arities(self) -> &'static [usize] {
        match self {
            Self::Mul => &[2],
            Self::Mul2 => &[4],
            Self::Sqr => &[1],
            Self::SquareEach => &[2, 3],
        }
    }

    pub fn repeats(self) -> bool {
        matches!(self, Self::Sqr | Self::SquareEach)
    }

    /// How the compiler passes the elements that fill `words`, and the count if it takes one.
    pub fn call(self, field: Field, words: &[Word], rounds: Rounds) -> Call {
        let inputs = words.chunks(field.words()).map(|element| Argument::Input(element.into()));
        let (length, count) = (Argument::Number(inputs.len() as u64), Argument::Count(rounds));
        match self {
            Self::Mul | Self::Mul2 => Call { arguments: inputs.collect(), returned: words.len() / 2 },
            Self::Sqr => Call { arguments: inputs.chain([count]).collect(), returned: words.len() },
            Self::SquareEach => Call { arguments: vec![Argument::InPlace(words.into()), length, count], returned: 0 },
        }
    }
}

/// Proves that the code does this in this field, for all elements and every count.
pub fn prove(code: Code, operation: Operation, field: Field) -> Result<()> {
    let n = field.words();
    for arity in operation.arities() {
        let x: Vec<_> = (0..(arity * n) as u8).map(Word::input).collect();
        let result = code.run(&operation.call(field, &x, Rounds::Exactly(0)))?;
        if !operation.repeats() {
            result
                .chunks(n)
                .zip(x.chunks(2 * n))
                .try_for_each(|(product, x)| field.check_product(product, &x[..n], &x[n..]))?;
        } else if result == x {
            let once = code.run_repeated(&x, |x| operation.call(field, x, Rounds::AtLeastOne))?;
            once.chunks(n).zip(x.chunks(n)).try_for_each(|(square, a)| field.check_product(square, a, a))?;
        } else {
            return Err("a count of 0 does not leave the elements as they are".into());
        }
    }
    Ok(())
}

/// The field in which the code is proved to do this.
pub fn field_of(code: Code, operation: Operation) -> Result<Field> {
    let mut causes = String::from("it is right in no field");
    for field in FIELDS {
        match prove(code, operation, field) {
            Ok(()) => return Ok(field),
            Err(cause) => causes += &format!("\n    {field}: {cause}"),
        }
    }
    Err(causes)
}

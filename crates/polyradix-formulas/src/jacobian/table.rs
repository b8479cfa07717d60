//! The steps by which co-Z additions build a table of odd multiples (Longa and Gebotys, 7.1).

use super::addition::Pair;
use crate::point::{X, Y, Z};
use crate::{Formula, Halving};

/// Q ← P + Q for points with the same Z (Meloni), with P brought to the Z of the sum. Cost: 5M+2S. Fails for P = Q.
///
/// The slots are P's X and Y; Q's X, Y and Z; and then, written only, the square and cube of the factor that Z gains.
pub struct AddCoZ;

impl Formula<7> for AddCoZ {
    const NAME: &str = "add co-Z";

    #[inline(always)]
    fn apply<F: Halving>(f: &F, slots: &mut [F::Elem; 7]) {
        let [x1, y1, x2, y2, z, ..] = f.lift(*slots);
        let (sum, [x1, y1], [hh, hhh]) = Pair::co_z([x1, y1], [x2, y2]).add_and_rescale();
        let [x3, y3, h] = sum.read(f, [X, Y, Z]);
        *slots = [x1, y1, x3, y3, z * h, hh, hhh].map(|c| c.v);
    }
}

/// Two elements times two others, in the first two of four slots: X and Y by 1/Z² and 1/Z³, or those by what Z gained.
/// Cost: 2M.
pub struct Rescale;

impl Formula<4> for Rescale {
    const NAME: &str = "rescale";

    #[inline(always)]
    fn apply<F: Halving>(f: &F, slots: &mut [F::Elem; 4]) {
        let [x, y, square, cube] = f.lift(*slots);
        (slots[0], slots[1]) = ((x * square).v, (y * cube).v);
    }
}

//! Windows and combs in constant time.

use super::Design;
use crate::work::{FieldOp, Workload};
use num_bigint::{BigInt, BigUint};
use polyradix::Error;
use polyradix_engine::recode::Comb;

/// A method whose every digit is odd and signed. A table has 2^(w − 1) entries.
#[derive(Clone, Copy)]
pub enum Regular {
    /// Windows of this width.
    Window(u32),
    Comb(Comb),
}

/// Which bits of the scalar make a digit: `width` of them, `gap` apart. A column has a digit for each table, and is
/// followed by `doublings`.
struct DigitLayout {
    width: usize,
    gap: usize,
    tables: usize,
    columns: usize,
    doublings: usize,
}

/// Whether some choice of signs makes the powers of 2 in `powers` add up to a multiple of the odd n.
///
/// The sum before an addition, plus or minus the entry, is such a choice. So if there is none, the two points are
/// neither equal nor opposite. Where there are too many multiples to try, the answer is yes.
fn can_cancel(powers: &BigUint, n: &BigUint) -> bool {
    let powers = powers >> powers.trailing_zeros().expect("there is a tooth");
    let Ok(most) = u16::try_from(&powers / n) else { return true };
    // The powers with a plus sign add up to half of the sum and all the powers together.
    (1..=most).step_by(2).map(|j| (n * j + &powers) >> 1u32).any(|positive| &positive & &powers == positive)
}

impl Design<'_> {
    pub(super) fn regular(&mut self, method: Regular) -> Result<(), Error> {
        let bits = self.group.bits();
        let DigitLayout { width, gap, tables, columns, doublings } = match method {
            Regular::Window(width) => {
                self.digit_table((1..1 << width).step_by(2).collect())?;
                let width = width as usize;
                DigitLayout { width, gap: 1, tables: 1, columns: bits.div_ceil(width), doublings: width }
            }
            Regular::Comb(comb) => {
                let (columns, teeth) = self.teeth(comb, bits, 2.into())?;
                let (width, tables) = (comb.width as usize, comb.tables as usize);
                let signed_sums = move |teeth: Vec<BigInt>| {
                    let sum =
                        move |signs: usize| (0..width).map(|r| &teeth[r] * (2 * (signs >> r & 1) as i32 - 1)).sum();
                    (1 << (width - 1)..1 << width).map(sum)
                };
                self.tables(tables, 1 << (width - 1), move || teeth().into_iter().flat_map(signed_sums).collect())?;
                DigitLayout { width, gap: tables * columns, tables, columns, doublings: 1 }
            }
        };
        let (steps, mut powers) = (tables * columns, BigUint::ZERO);
        let is_exception = |step: &usize| {
            let position = (columns - 1 - step / tables) * doublings + step % tables * columns;
            (0..width).for_each(|r| powers.set_bit((position + r * gap) as u64, true));
            *step > 0 && can_cancel(&powers, self.group.order.magnitude())
        };
        let first_exception =
            if self.group.is_edwards() { steps } else { (0..steps).find(is_exception).unwrap_or(steps) };

        self.scalar_bits(width * steps + 1);
        let [n, k, point, affine] = ["N", "K", "POINT", "AFFINE"].map(|name| self.unit.constant(name));
        self.unit.define("TEETH", width);
        self.unit.define("TOOTH_GAP", gap);
        self.unit.define("COLUMNS", columns);
        self.unit.define("DOUBLINGS", doublings);
        self.unit.define("LENGTH", width * steps);
        self.unit.define("FIRST_EXCEPTION", first_exception);
        self.unit.define("SCRATCH", k.max(if self.group.is_edwards() { affine } else { point }));
        self.unit.include("regular.c");

        let (double, scan) = (self.model.work("point_double"), affine.div_ceil(8) * (25 + (22 << (width - 1))));
        let negated = if self.group.is_edwards() { 2 * affine } else { n };
        self.spend(double + Workload::other(3.0), ((columns - 1) * doublings) as f64);
        self.spend(self.model.work("point_add_affine"), steps as f64 - 1.0);
        self.spend(
            Workload::of(FieldOp::Sub) + Workload::other((scan + 10 * width + 8 * negated + 50) as f64),
            steps as f64,
        );
        self.spend(double + Workload::other(22.0 * point as f64 + 100.0), (steps - first_exception) as f64);
        Ok(())
    }
}

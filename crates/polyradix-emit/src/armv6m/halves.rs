//! A long product as two sums of products of halves: those that start at a word, and those that start half a word up.
//!
//! Neither sum needs a shift, and MULS leaves the carry alone. So a half times the low or the high halves of several words
//! is one chain of carries, at three instructions a product. A group of four words stays in registers as halves, while
//! all the other operand's pass by.

use super::{Frame, Writer, slot};

const GROUP: usize = 4;
/// Where the low and the high halves of a group stay, from its last word down. One is left for the frame.
const KEPT: [&[&str]; 2] = [&["r6", "r8", "r10"], &["r7", "r11", "r12", "lr"]];
const WORKING: [&str; 6] = ["r0", "r1", "r2", "r3", "r4", "r5"];
const MOST_PRODUCT: u64 = 0xffff * 0xffff;

/// The words of the frame for each column of the two sums.
pub struct Places {
    pub even: Vec<usize>,
    pub odd: Vec<usize>,
}

/// The product is even + 2^16·odd. For a square it is twice that, plus the square of half k in each column k.
pub struct Layout {
    pub words: usize,
    pub is_square: bool,
    pub places: Places,
}

impl Layout {
    /// The word of the frame for the half of a group that has no register.
    fn spare(&self) -> usize {
        4 * self.words
    }

    /// The word of the frame with this half of the first operand. They are pushed three words at a time.
    pub fn half(&self, k: usize) -> usize {
        self.spare() + 1 + 2 * self.words - (k / 6 * 6 + 6).min(2 * self.words) + k % 6
    }
}

pub struct Product {
    pub frame: Frame,
    /// For the even sum and the odd, which columns have a word in the frame. The others are 0.
    pub stored: [Vec<bool>; 2],
}

/// One half of the first operand, times the low or the high halves of a group from some word to its last.
struct Row {
    half: usize,
    /// 0 for the low halves, and 1 for the high.
    side: usize,
    words: std::ops::Range<usize>,
}

impl Row {
    /// In halves, the place of its first product.
    fn start(&self) -> usize {
        self.half + 2 * self.words.start + self.side
    }
}

/// A column that is being added up.
struct Open {
    column: usize,
    register: &'static str,
    most: u64,
}

/// Adds rows to one of the sums, none of which starts or ends below the one before.
struct Band<'b> {
    writer: &'b mut Writer,
    layout: &'b Layout,
    places: &'b [usize],
    /// The columns that have a word in the frame.
    stored: &'b mut [bool],
    open: Vec<Open>,
    free: Vec<&'static str>,
    /// A free register that is known to be 0.
    zero: Option<&'static str>,
    /// Whether the flag holds a carry into the next column.
    carries: bool,
}

impl Band<'_> {
    fn take(&mut self) -> &'static str {
        self.free.pop().or_else(|| self.zero.take()).expect("a row needs six registers at most")
    }

    fn zero(&mut self) -> &'static str {
        self.zero.unwrap_or_else(|| {
            let register = self.take();
            self.writer.write(format!("movs {register}, #0"));
            *self.zero.insert(register)
        })
    }

    /// Adds a word and the carry to an open column.
    fn add(&mut self, at: usize, register: &str, most: u64) {
        let open = &mut self.open[at];
        self.writer.write(format!("{} {}, {register}", if self.carries { "adcs" } else { "adds" }, open.register));
        let most = open.most + most + u64::from(self.carries);
        (open.most, self.carries) = (most.min(u32::MAX.into()), most > u32::MAX.into());
    }

    fn add_carry(&mut self, at: usize) {
        if self.carries {
            let zero = self.zero();
            self.add(at, zero, 0);
        }
    }

    /// Opens this column for a carry out of the one below.
    fn catch_carry(&mut self, column: usize) {
        if std::mem::take(&mut self.carries) {
            let register = self.zero();
            self.zero = None;
            self.writer.write(format!("adcs {register}, {register}"));
            self.open.push(Open { column, register, most: 1 });
        }
    }

    /// Adds the lowest open column to its word of the frame. The carry is left for the next.
    fn close(&mut self) {
        let Open { column, register, .. } = self.open[0];
        let place = slot(self.places[column]);
        if std::mem::replace(&mut self.stored[column], true) {
            let earlier = self.take();
            self.writer.write(format!("ldr {earlier}, {place}"));
            self.add(0, earlier, u32::MAX.into());
            self.free.push(earlier);
        } else {
            self.add_carry(0);
        }
        self.writer.write(format!("str {register}, {place}"));
        self.free.push(self.open.remove(0).register);
        if self.open.is_empty() {
            self.catch_carry(column + 1);
        }
    }

    /// Returns the register of `factor` times a half of the group. The row's last product uses up the factor.
    fn multiply(&mut self, factor: &'static str, side: usize, words_above: usize) -> &'static str {
        let half = KEPT[side].get(words_above);
        if words_above == 0 {
            self.writer.write(format!("muls {factor}, {}", KEPT[side][0]));
            return factor;
        }
        let product = self.take();
        self.writer.write(match half {
            Some(half) => format!("mov {product}, {half}; muls {product}, {factor}"),
            None => format!("ldr {product}, {}; muls {product}, {factor}", slot(self.layout.spare())),
        });
        product
    }

    fn add_row(&mut self, row: &Row) {
        let first = row.start() / 2;
        while self.open.first().is_some_and(|open| open.column < first) {
            self.close();
        }
        let factor = self.take();
        self.writer.write(format!("ldr {factor}, {}", slot(self.layout.half(row.half))));
        for (at, words_above) in (0..row.words.len()).rev().enumerate() {
            let register = self.multiply(factor, row.side, words_above);
            if at < self.open.len() {
                self.add(at, register, MOST_PRODUCT);
                self.free.push(register);
            } else {
                self.open.push(Open { column: first + at, register, most: MOST_PRODUCT });
                self.add_carry(at);
            }
        }
        (row.words.len()..self.open.len()).for_each(|at| self.add_carry(at));
        self.catch_carry(first + self.open.len());
    }
}

/// The rows of a group that start at a word, if `parity` is 0, or else half a word up. A square has each pair of unlike
/// halves once.
fn rows(layout: &Layout, group: std::ops::Range<usize>, parity: usize) -> impl Iterator<Item = Row> {
    let row = move |half: usize| {
        let side = (half + parity) % 2;
        let first = match (layout.is_square, parity, side) {
            (false, ..) | (_, 1, 1) => group.start,
            (_, 1, _) => group.end,
            _ => group.start.max(half / 2 + 1),
        };
        Row { half, side, words: first..group.end }
    };
    (0..2 * layout.words).map(row).filter(|row| !row.words.is_empty())
}

impl Writer {
    /// Pushes the halves of the words behind r1.
    fn push_halves(&mut self) {
        let n = self.p.len();
        for count in (0..n).step_by(3).map(|first| 3.min(n - first)) {
            let pairs = &[["r2", "r3"], ["r4", "r5"], ["r6", "r7"]][..count];
            self.write(format!("ldm r1!, {{{}}}", Vec::from_iter(pairs.iter().map(|pair| pair[1])).join(", ")));
            pairs.iter().for_each(|[low, high]| self.write(format!("uxth {low}, {high}; lsrs {high}, {high}, #16")));
            self.write(format!("push {{{}}}", pairs.as_flattened().join(", ")));
        }
    }

    /// Splits so many words behind r5 into the places of a group, and moves r5 on.
    fn load_group(&mut self, layout: &Layout, words: usize) {
        self.write(format!("ldm r5!, {{{}}}", WORKING[..words].join(", ")));
        for (above, word) in WORKING[..words].iter().rev().enumerate() {
            let [low, high] = KEPT.map(|places| places.get(above));
            self.write(match (above, low, high.expect("each high half has a register")) {
                (0, Some(low), high) => format!("uxth {low}, {word}; lsrs {high}, {word}, #16"),
                (_, Some(low), high) => format!("uxth r4, {word}; mov {low}, r4; lsrs r4, {word}, #16; mov {high}, r4"),
                (_, None, high) => {
                    format!("uxth r4, {word}; str r4, {}; lsrs r4, {word}, #16; mov {high}, r4", slot(layout.spare()))
                }
            });
        }
    }

    /// Makes a frame below the pushed arguments, and both sums in it.
    pub(super) fn product_of_halves(&mut self, layout: &Layout) -> Product {
        let (n, mut stored) = (layout.words, [(); 2].map(|()| vec![false; 2 * layout.words]));
        let frame = Frame { words: layout.spare() + 1 + 2 * n };
        self.push_halves();
        self.write(format!("sub sp, #{}", 4 * (layout.spare() + 1)));
        for group in (0..n).step_by(GROUP).map(|first| first..n.min(first + GROUP)) {
            self.write(format!("ldr r5, {}", frame.argument(if layout.is_square { 1 } else { 2 })));
            if group.start > 0 {
                self.write(format!("adds r5, #{}", 4 * group.start));
            }
            self.load_group(layout, group.len());
            for (parity, (places, stored)) in
                [&layout.places.even, &layout.places.odd].iter().zip(&mut stored).enumerate()
            {
                let (open, free) = (Vec::new(), WORKING.to_vec());
                let mut band = Band { writer: self, layout, places, stored, open, free, zero: None, carries: false };
                rows(layout, group.clone(), parity).for_each(|row| band.add_row(&row));
                while !band.open.is_empty() {
                    band.close();
                }
            }
        }
        Product { frame, stored }
    }
}

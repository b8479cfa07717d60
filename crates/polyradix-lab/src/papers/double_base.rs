//! Table 1 and the four figures of Bernstein, Birkner, Lange and Peters.

use super::operations::{BERNSTEIN, PriceTable};
use super::{Experiment, Figure, FigureRow, Provenance, chains};
use crate::Progress;
use crate::candidates::coprime_digits;
use crate::plot::{Plot, Series};
use polyradix_engine::method::joined;
use polyradix_engine::recode::Base;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// 1, 2 and the odd numbers up to `max`; 1 alone for 1.
pub fn odd_digits(max: u32) -> Vec<u32> {
    (1..=max).filter(|d| d % 2 == 1 || *d == 2).collect()
}

/// The mean numbers of each operation for one choice of parameters, table included.
pub struct Counts {
    pub a0: u32,
    pub digits: Vec<u32>,
    /// ADD, reADD, mADD, DBL and TPL.
    operations: [f64; 5],
}

/// The paper's chain for these parameters.
pub fn spec(bits: u32, a0: u32, digits: &[u32]) -> String {
    let b0 = (f64::from(bits - a0) / 3f64.log2()).ceil();
    format!("db-chain:a0={a0},b0={b0},digits={},table=projective", joined(digits.iter().copied()))
}

impl Counts {
    pub fn new(experiment: &Experiment, bits: u32, a0: u32, digits: &[u32], share: usize) -> Self {
        let spec = spec(bits, a0, digits);
        let recode = chains(&spec);
        let [readds, mixed, doublings, triplings] = experiment.means(&spec, bits, share, |k| {
            let terms = recode(k).terms;
            let later = &terms[..terms.len().saturating_sub(1)];
            let mixed = later.iter().filter(|term| term.digit.abs() == 1).count();
            let total = |base| terms.iter().map(|term| f64::from(term.scale[base])).sum();
            [(later.len() - mixed) as f64, mixed as f64, total(Base::Two), total(Base::Three)]
        });
        // The table has 2P and every odd multiple up to its largest: a mixed addition for the first, a general one for
        // the second, and a readdition for each further one. A set of powers takes doublings and triplings instead.
        let count = |factor: u32| digits.iter().filter(|&&d| d % factor == 0).count() as f64;
        let (odd, table_doublings, table_triplings) = match digits[digits.len() - 1] / 2 {
            _ if digits.contains(&4) => (1.0, count(2), count(9)),
            odd => (f64::from(odd), f64::from(odd.min(1)), 0.0),
        };
        let operations = [
            (odd - 1.0).clamp(0.0, 1.0),
            readds + (odd - 2.0).max(0.0),
            mixed + odd.min(1.0),
            doublings + table_doublings,
            triplings + table_triplings,
        ];
        Self { a0, digits: digits.to_vec(), operations }
    }

    pub fn cost(&self, table: &PriceTable, shape: &str) -> f64 {
        table
            .prices(shape, ["ADD", "reADD", "mADD", "DBL", "TPL"])
            .iter()
            .zip(self.operations)
            .map(|(price, n)| price * n)
            .sum()
    }
}

/// Every a0 and set that the paper tries.
fn choices(bits: u32) -> Vec<(u32, Vec<u32>)> {
    let powers = [&[1, 2, 3, 4, 9][..], &[1, 2, 3, 4, 8, 9, 27], &[1, 2, 3, 4, 8, 9, 16, 27, 81]].map(Vec::from);
    let coprime = [5, 7, 11, 13, 19, 25].map(|max| coprime_digits(&[], max));
    let sets: Vec<_> = (1..=25).step_by(2).map(odd_digits).chain(coprime).chain(powers).collect();
    let bounds = (0..=bits).filter(|a0| a0 % 10 == 0 || 20 * a0 >= 19 * bits);
    bounds.flat_map(|a0| sets.iter().map(move |set| (a0, set.clone()))).collect()
}

/// The cheapest of them. All are tried on a few scalars, and the best on more and more.
pub fn search(experiment: &Experiment, shape: &str, bits: u32) -> Counts {
    let (mut field, share_of) = (choices(bits), |scalars: usize| (experiment.samples / scalars).max(1));
    for (share, keep) in [(share_of(4), 80), (share_of(32), 8), (4, 1)] {
        let cost = |(a0, set): (u32, Vec<u32>)| {
            (Counts::new(experiment, bits, a0, &set, share).cost(&BERNSTEIN, shape), (a0, set))
        };
        let mut costs: Vec<_> = field.into_iter().map(cost).collect();
        costs.sort_by(|a, b| a.0.total_cmp(&b.0));
        field = costs.into_iter().take(keep).map(|(_, choice)| choice).collect();
    }
    Counts::new(experiment, bits, field[0].0, &field[0].1, 1)
}

/// The best chain for a shape, as `row` gives it.
pub fn figure(experiment: &Experiment, row: &FigureRow) -> Figure {
    let (shape, bits) = (&row.shape, row.length());
    let (best, unit) = (search(experiment, shape, bits), if row.unit == "M" { 1.0 } else { f64::from(bits) });
    let rule = if best.digits.len() == 1 { "" } else { "; a stored multiple costs a readdition even at its first use" };
    let note = format!(
        "our search finds a0 = {} and S = {{{}}}{rule}",
        best.a0,
        joined(best.digits.iter().copied()).replace('+', " ")
    );
    let executed = experiment.total(shape, bits, &spec(bits, best.a0, &best.digits), 4);
    Provenance::Counted.of(best.cost(&BERNSTEIN, shape) / unit, note).beside(executed / unit)
}

fn sets() -> Vec<Vec<u32>> {
    [1, 3, 5, 7, 13, 17].map(odd_digits).into_iter().chain([7, 13, 25].map(|max| coprime_digits(&[], max))).collect()
}

pub fn plots(experiment: &Experiment, progress: Progress) -> Vec<Plot> {
    const LENGTHS: [u32; 6] = [160, 200, 256, 300, 400, 500];
    let bounds = |bits: u32| {
        let coarse =
            (if bits == 200 { 0 } else { bits / 25 * 10 }..bits - 10).step_by(if bits <= 200 { 10 } else { 20 });
        coarse.chain((0..=5).rev().map(move |i| bits - 2 * i))
    };
    let grid: Vec<_> = LENGTHS
        .into_iter()
        .flat_map(|bits| bounds(bits).flat_map(move |a0| sets().into_iter().map(move |set| (bits, a0, set))))
        .collect();
    let done = AtomicUsize::new(0);
    let measure = |(bits, a0, set): &(u32, u32, Vec<u32>)| {
        progress(done.fetch_add(1, Relaxed) + 1, grid.len());
        (*bits, Counts::new(experiment, *bits, *a0, set, if *bits == 200 { 4 } else { 20 }))
    };
    let sweep: Vec<_> = grid.par_iter().with_max_len(1).map(measure).collect();

    // The least cost per bit among the choices that `admit` lets through.
    let least = |shape: &str, bits: u32, admit: &dyn Fn(&Counts) -> bool| {
        let admitted = sweep.iter().filter(|(length, counts)| *length == bits && admit(counts));
        admitted.map(|(_, counts)| counts.cost(&BERNSTEIN, shape) / f64::from(bits)).fold(f64::MAX, f64::min)
    };
    let by_shape = |points: &dyn Fn(&str) -> Vec<(f64, f64)>| {
        BERNSTEIN.shapes().map(|shape| Series { name: shape.into(), points: points(shape) }).collect()
    };
    let by_set = |shape: &str, from: u32| {
        let point =
            |set: &[u32], a0: u32| (f64::from(a0) / 200.0, least(shape, 200, &|c| c.a0 == a0 && c.digits == set));
        let name = |set: &[u32]| {
            if set.len() > 5 {
                format!("{{{}, {}, {}, …, {}}}", set[0], set[1], set[2], set[set.len() - 1])
            } else {
                format!("{set:?}").replace('[', "{").replace(']', "}")
            }
        };
        sets()
            .iter()
            .map(|set| Series {
                name: name(set),
                points: bounds(200).filter(|&a0| a0 >= from).map(|a0| point(set, a0)).collect(),
            })
            .collect()
    };
    let plot = |title: &str, x: &str, series: Vec<Series>| Plot {
        title: title.into(),
        x_label: x.into(),
        y_label: "M per bit".into(),
        series,
    };
    let ratio = "a0 / length";
    vec![
        plot(
            "Fig. 1: the best parameters at each length",
            "bits",
            by_shape(&|shape| LENGTHS.map(|bits| (bits.into(), least(shape, bits, &|_| true))).into()),
        ),
        plot(
            "Fig. 2: the share of doublings, at 200 bits",
            ratio,
            by_shape(&|shape| {
                bounds(200).map(|a0| (f64::from(a0) / 200.0, least(shape, 200, &|c| c.a0 == a0))).collect()
            }),
        ),
        plot("Fig. 3: each set, Jacobian-3 at 200 bits", ratio, by_set("Jacobian-3", 80)),
        plot("Fig. 4: each set, Edwards at 200 bits", ratio, by_set("Edwards", 100)),
    ]
}

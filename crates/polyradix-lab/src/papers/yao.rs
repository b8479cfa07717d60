//! Tables III to VI of Méloni and Hasan.

use super::double_base::{self, Counts, odd_digits};
use super::operations::{ADDITIONS, MELONI};
use super::{Experiment, Figure, FigureRow, Provenance, method};
use polyradix_engine::method::Algorithm;
use polyradix_engine::recode::Expansion;
use polyradix_methods::model::operation::State;
use std::time::Instant;

fn expansions(spec: &str) -> impl Fn(&[u64]) -> Expansion + use<> {
    let Algorithm::Yao(yao) = method(spec).algorithm else { unreachable!("this method gives expansions") };
    move |k| yao.expand(k).expect("the paper's bounds reach their scalars")
}

/// The numbers of doublings, triplings and each of [`ADDITIONS`], with the 2^b·P stored and Horner's rule in 3.
fn operations(expansion: &Expansion) -> [f64; 11] {
    let mut terms: Vec<_> = expansion.terms.iter().map(|term| term.indices).collect();
    terms.sort_by_key(|&[_, t]| std::cmp::Reverse(t));
    let [bmax, tmax] = [0, 1].map(|axis| terms.iter().map(|term| term[axis]).max().unwrap_or(0));
    let mut states: Vec<_> = (0..=bmax)
        .map(|b| {
            if b == 0 {
                State::Affine
            } else if b < bmax {
                State::Doubled
            } else {
                State::Fresh
            }
        })
        .collect();
    let mut counts = [0.0; 11];
    (counts[0], counts[1]) = (bmax.into(), tmax.into());
    // An operand is a stored point, or `None` for a sum.
    let mut add = |p: Option<u32>, q: Option<u32>| {
        let [p, q] = [p, q].map(|b| match b.map(|b| &mut states[b as usize]) {
            None => State::Fresh,
            Some(State::Affine) => State::Affine,
            Some(state) => std::mem::replace(state, State::Added),
        });
        counts[2 + ADDITIONS.iter().position(|&(_, a, b)| (a, b) == (p, q) || (a, b) == (q, p)).unwrap_or(2)] += 1.0;
        None
    };
    for (i, group) in terms.chunk_by(|a, b| a[1] == b[1]).enumerate() {
        let mut bucket = Some(group[0][0]);
        group[1..].iter().for_each(|term| bucket = add(bucket, Some(term[0])));
        if i > 0 {
            add(None, bucket);
        }
    }
    counts
}

/// The mean cost of a Yao method at the prices of Tables I and II.
pub fn cost(experiment: &Experiment, shape: &str, bits: u32, spec: &str, share: usize) -> f64 {
    let expand = expansions(spec);
    let counts = experiment.means(spec, bits, share, |k| operations(&expand(k)));
    let prices = MELONI
        .prices(shape, ["DBL", "TPL"])
        .into_iter()
        .chain(MELONI.prices(shape, ADDITIONS.map(|addition| addition.0)));
    prices.zip(counts).map(|(price, n)| price * n).sum()
}

fn best_chain(experiment: &Experiment, row: &FigureRow) -> Figure {
    let bits = row.length();
    let bounds = (bits / 20 * 10..bits * 7 / 10).step_by(10).chain([bits - 4]);
    let all = bounds.flat_map(|a0| [1, 13, 15].map(|max| Counts::new(experiment, bits, a0, &odd_digits(max), 2)));
    let (cost, best) = all
        .map(|counts| (counts.cost(&MELONI, &row.shape), counts))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .expect("there are some");
    let misprint = match row.shape.as_str() {
        "ExtJQuartic" | "JacIntersect" => {
            "misprint: the paper's figure rests on the older prices of double-base-chains, not on its Table I; "
        }
        _ => "",
    };
    let largest = best.digits[best.digits.len() - 1];
    let note = format!(
        "{misprint}the paper gives no parameters; the best found is a0 = {} with digits up to {largest}",
        best.a0
    );
    Provenance::Counted.of(cost, note).beside(experiment.total(
        &row.shape,
        bits,
        &double_base::spec(bits, best.a0, &best.digits),
        4,
    ))
}

pub fn figure(experiment: &Experiment, row: &FigureRow) -> Figure {
    let bits = row.length();
    let depth = row.method.strip_prefix("w-greedy(").map_or("1", |rest| &rest[..1]);
    let share = if depth == "3" { 10 } else { 2 };
    if row.method == "DB chain" {
        return best_chain(experiment, row);
    }
    if row.table == "VI" {
        let tmax = row.number("tmax");
        let bmax = bits - (f64::from(tmax) * 3f64.log2()).ceil() as u32;
        let misprint = if row.shape == "ExtJQuartic" {
            "misprint: the paper's figure rests on a tripling at 4M+11S, not its Table I's 8M+4S; "
        } else {
            ""
        };
        let spec = format!("yao:bmax={bmax},tmax={tmax},depth={depth},store=doubles");
        let note = format!("{misprint}bmax = {bmax}; signed terms; the doublings are stored");
        let figure = Provenance::Counted.of(cost(experiment, &row.shape, bits, &spec, share), note);
        return figure.beside(experiment.total(&row.shape, bits, &spec, 2 * share));
    }

    let (spec, note) = if row.method == "db chains" {
        (format!("mbnaf:bases=2+3,w={}", row.number("w")), "the digits of the multibase NAF")
    } else {
        let greedy = if row.method == "greedy" { "plain" } else { "window" };
        let spec = format!("yao:bmax={},tmax={},depth={depth},greedy={greedy}", row.number("bmax"), row.number("tmax"));
        (
            spec,
            if depth == "3" {
                "signed terms; taking the best three at once comes out slightly shorter than the paper"
            } else {
                "signed terms, unlike Algorithms 1 and 3"
            },
        )
    };
    let algorithm = method(&spec).algorithm;
    let count = |k: &[u64]| match &algorithm {
        Algorithm::Yao(yao) => yao.expand(k).map(|expansion| expansion.terms.len()),
        Algorithm::Horner(horner) => horner.recoder.chain(k).map(|chain| chain.terms.len()),
        _ => unreachable!("the tables have only these"),
    };
    let [terms, microseconds] = experiment.means(&format!("terms of {spec}"), bits, share, |k| {
        let start = Instant::now();
        [count(k).expect("the paper's bounds reach their scalars") as f64, start.elapsed().as_secs_f64() * 1e6]
    });
    if row.unit == "terms" {
        Provenance::Counted.of(terms, note)
    } else {
        Provenance::Timing.of(microseconds, "timed here; the paper's time is from another machine")
    }
}

//! Table 6 of Longa and Gebotys.

use super::operations::LONGA_GEBOTYS;
use super::{Execution, Experiment, Figure, FigureRow, Provenance, chains};
use polyradix_engine::recode::prices::Prices;
use polyradix_engine::recode::start::Stored;
use polyradix_engine::recode::{Base, Chain};

/// The prices of Table 5. A projective operand has nothing cached.
pub fn prices(shape: &str) -> Prices {
    let find = |name: &str| LONGA_GEBOTYS.find(shape, name);
    let scale =
        ["DBL", "TPL", "QPL", "SPL"].map(|name| [name, &format!("m{name}")].map(|name| find(name).unwrap_or(f64::NAN)));
    let add = LONGA_GEBOTYS.prices(shape, ["ADD", "mADD"]);
    Prices { scale, add, double_add: [0, 1].map(|kind| find(["gDA", "DA"][kind]).unwrap_or(scale[0][0] + add[kind])) }
}

/// The table 2P, 3P, 5P, …, mP without its inversion, by (33), (34), (38) and (40) to (42).
pub fn table_cost(shape: &str, m: u32, affine: bool) -> f64 {
    let l = f64::from(m.div_ceil(2));
    let (products, squarings) = match (shape, affine) {
        _ if m == 1 => (0.0, 0.0),
        ("Jacobian-3", true) => (9.0 * l - 5.0, 2.0 * l + 4.0),
        ("Jacobian-3", false) => (5.0 * l - 4.0, 2.0 * l + 3.0),
        ("Edwards", true) => (15.0 * l - 11.0, l + 2.0),
        ("Edwards", false) => (10.0 * l - 8.0, l + 2.0),
        (_, true) => (((l - 2.0) / l).ceil() + 13.0 * l - 7.0, l + 2.0),
        (_, false) => (9.0 * l - 7.0, l + 2.0),
    };
    products + 0.8 * squarings
}

/// The digits of that table, each with whether it is affine.
pub fn table_digits(m: u32, affine: bool) -> Vec<(u32, bool)> {
    super::double_base::odd_digits(m).into_iter().map(|d| (d, affine || d == 1)).collect()
}

/// The main loop of a chain with a projective table of digits up to m, from the start that the evaluator takes.
fn main_loop(mut chain: Chain, m: u32, prices: &Prices) -> f64 {
    let Some(top) = chain.terms.pop() else { return 0.0 };
    let (start, mut cost) = (Stored::Odd(m, true).start(top, &chain.terms), 0.0);
    chain.terms.truncate(start.rest);
    chain.terms.extend(start.second.into_iter().chain([start.top]));
    while let Some(term) = chain.terms.pop() {
        let next_is_affine = chain.terms.last().map(|next| next.digit.abs() == 1);
        let bases = Base::ALL.into_iter().rev().flat_map(|base| std::iter::repeat_n(base, term.scale[base].into()));
        let mut bases = bases.peekable();
        if let (None, Some(affine)) = (bases.peek(), next_is_affine) {
            cost += prices.add[usize::from(affine)];
        }
        while let Some(base) = bases.next() {
            cost += prices.step(
                base,
                cost == 0.0 && term.digit.abs() == 1,
                next_is_affine.filter(|_| bases.peek().is_none()),
            );
        }
    }
    cost
}

/// Why our table does not cost what the paper's formula gives.
fn difference(shape: &str, affine: bool) -> &'static str {
    match (shape, affine) {
        ("Jacobian-3", true) => "the last copy of 2P already has the Z that is inverted",
        ("Jacobian-3", false) => "each entry keeps its Z² and Z³, so that every addition of it is a readdition",
        _ => "each Z is a multiple of the one before, and we use that for every entry",
    }
}

pub fn figure(experiment: &Experiment, row: &FigureRow) -> Figure {
    let (m, affine) = (row.number("m"), row.parameter("case") != Some("2"));
    let bases = row.method.strip_prefix('(').and_then(|rest| rest.split(')').next()).unwrap_or("2").replace(',', "+");
    let spec = format!("mbnaf:bases={bases},m={m},table={}", if affine { "extended" } else { "projective" });
    let (Execution { table, main, .. }, formula) =
        (experiment.execute(&row.shape, row.length(), &spec, 1), table_cost(&row.shape, m, affine));
    let is_total = row.parameter("figure") == Some("total");
    let misprint = match (row.shape.as_str(), row.method.as_str(), m) {
        ("InvEdwards", "(2,3)NAF", 11) if is_total => {
            "misprint: the paper has the totals of its two cases the wrong way round; "
        }
        ("Jacobian-3", "wNAF", 15) if affine && !is_total => "misprint: the paper's own total needs 1332.5; ",
        _ => "",
    };
    match row.parameter("figure") {
        Some("precomputation") if (table - formula).abs() < 1e-6 => Provenance::Executed.of(table, spec),
        Some("precomputation") => {
            let note = format!(
                "by the formulas of section 7; ours takes {:+.1}M, since {}",
                table - formula,
                difference(&row.shape, affine)
            );
            Provenance::ClosedFormula.of(formula, note).beside(table)
        }
        _ if row.shape == "Jacobian-3" && !affine => {
            let (recode, prices) = (chains(&spec), prices(&row.shape));
            let [counted] = experiment.means(&spec, row.length(), 1, |k| [main_loop(recode(k), m, &prices)]);
            let [theirs, ours] = if is_total { [formula, table] } else { [0.0; 2] };
            let note = format!("with general additions; {spec} is cheaper, since {}", difference(&row.shape, affine));
            Provenance::Counted.of(counted + theirs, note).beside(main + ours)
        }
        _ => Provenance::Executed.of(if is_total { table + main } else { main }, format!("{misprint}{spec}")),
    }
}

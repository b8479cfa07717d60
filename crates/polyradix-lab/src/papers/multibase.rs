//! Table 6 of Longa and Gebotys.

use super::operations::LONGA_GEBOTYS;
use super::{Experiment, Figure, Row, chains};
use polyradix_engine::recode::optimal::Search;
use polyradix_engine::recode::prices::Prices;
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

/// The main loop of a chain. A leading part whose value has an entry in `starts` may be had at that price instead.
fn main_loop(chain: &Chain, prices: &Prices, affine: bool, starts: &[f64]) -> f64 {
    let is_affine = |digit: i32| affine || digit.abs() == 1;
    let Some(top) = chain.terms.last() else { return 0.0 };
    let (mut value, mut cost) = (i64::from(top.digit), 0.0);
    for (i, term) in chain.terms.iter().enumerate().rev() {
        let mut bases =
            Base::ALL.into_iter().rev().flat_map(|base| std::iter::repeat_n(base, term.scale[base].into())).peekable();
        while let Some(base) = bases.next() {
            let digit = (bases.peek().is_none() && i > 0).then(|| chain.terms[i - 1].digit);
            // Only a stored point has been had for nothing.
            cost += prices.step(base, cost == 0.0 && is_affine(value as i32), digit.map(is_affine));
            value = (value * i64::from(base.value()) + i64::from(digit.unwrap_or(0))).min(1 << 40);
            cost = starts.get(value as usize).map_or(cost, |&start| cost.min(start));
        }
    }
    cost
}

pub fn figure(experiment: &Experiment, row: &Row) -> Figure {
    let (m, affine, prices) = (row.number("m"), row.parameter("case") != Some("2"), prices(&row.shape));
    let table = table_cost(&row.shape, m, affine);
    if row.parameter("figure") == Some("precomputation") {
        return (table, "by the formulas of section 7".into());
    }
    let bases = row.method.strip_prefix('(').and_then(|rest| rest.split(')').next()).unwrap_or("2").replace(',', "+");
    let spec = format!("mbnaf:bases={bases},m={m}");
    let mut starts = Search::small_costs(&[Base::Two], &table_digits(m, affine), &prices);
    starts.truncate(if m == 1 { 0 } else { 3 * m as usize + 7 });
    let recode = chains(&spec);
    let [main, literal] = experiment.means(&format!("{spec} {} {affine}", row.shape), row.length(), 1, |k| {
        let chain = recode(k);
        [&starts[..], &[]].map(|starts| main_loop(&chain, &prices, affine, starts))
    });
    let is_total = row.parameter("figure") == Some("total");
    let extra = if is_total { table } else { 0.0 };
    let misprint = match (row.shape.as_str(), row.method.as_str(), m) {
        ("InvEdwards", "(2,3)NAF", 11) if is_total => {
            "misprint: the paper has the totals of its two cases the wrong way round; "
        }
        ("Jacobian-3", "wNAF", 15) if affine && !is_total => "misprint: the paper's own total needs 1332.5; ",
        _ => "",
    };
    let rule = format!(
        "{misprint}the chain starts from the table by the cheapest way; digit by digit it is {:.1}",
        literal + extra
    );
    (main + extra, if m == 1 { String::new() } else { rule })
}

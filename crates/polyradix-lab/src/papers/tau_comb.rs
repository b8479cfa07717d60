//! The estimates of Hanser and Wagner, section 4.2, which are formulas and not averages.

use super::{Figure, FigureRow, Provenance};

pub fn figure(row: &FigureRow) -> Figure {
    // From Table 1, a squaring and a product whose table is already built; then the length of the group's order.
    let (sqr, cached, order): (f64, f64, f64) = match row.length() {
        233 => (0.080, 0.717, 232.0),
        283 => (0.077, 0.761, 281.0),
        _ => (0.061, 0.829, 407.0),
    };
    let (add, tau) = (6.0 + 2.0 * cached + 5.0 * sqr, 3.0 * sqr);
    let (w, length) = (f64::from(row.number("w")), f64::from(row.length()));
    let (d, naf) = ((order / w).ceil(), length * add / (w + 1.0) + length * tau);
    let comb = ((1.0 - (-w).exp2()) * d - 1.0) * add + (d - 1.0) * tau;
    let (value, note) = match row.method.as_str() {
        "WTNAF" => (naf, "formula (6), which unlike the comb's charges the first addition"),
        "tau-comb" if w * d < length + 2.0 => (comb, "formula (4); misprint: some expansions are too long for this d"),
        "tau-comb" => (comb, "formula (4)"),
        _ => (100.0 * (naf / comb - 1.0), "at equal w, where the comb stores four times as many points"),
    };
    Provenance::ClosedFormula.of(value, note)
}

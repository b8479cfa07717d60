//! Tables XI and XII, and the comparisons of bases and selections, of Chabrier and Tisserand.

use super::double_base::{self, Counts};
use super::operations::{BERNSTEIN, CHABRIER};
use super::{Experiment, Figure, FigureRow, Provenance, chains, price};
use crate::plot::{Plot, Series};
use polyradix_engine::method::joined;
use polyradix_engine::recode::Base;

/// The mean cost of a method's multiplications, and its mean number of terms.
fn scalings_and_terms(experiment: &Experiment, shape: &str, bits: u32, spec: &str) -> (f64, f64) {
    let recode = chains(spec);
    let [counts @ .., terms]: [f64; 5] = experiment.means(spec, bits, 1, |k| {
        let terms = recode(k).terms;
        let [a, b, c, d] = Base::SMALL.map(|base| terms.iter().map(|term| f64::from(term.scale[base])).sum());
        [a, b, c, d, terms.len() as f64]
    });
    (CHABRIER.prices(shape, ["DBL", "TPL", "QPL", "SPL"]).iter().zip(counts).map(|(price, n)| price * n).sum(), terms)
}

fn mbns(experiment: &Experiment, shape: &str, bits: u32, bases: &str, selection: &str) -> f64 {
    let (scalings, terms) =
        scalings_and_terms(experiment, shape, bits, &format!("mbns:bases={bases},select={selection}"));
    scalings + (terms - 1.0) * CHABRIER.prices(shape, ["ADD"])[0]
}

/// The multibase methods of other authors, which Table XII quotes.
fn rival(experiment: &Experiment, row: &FigureRow, bases: &str) -> Figure {
    let (shape, bits, points) = (&row.shape, row.length(), row.number("points"));
    match row.parameter("reference") {
        Some("[32]") => {
            let spec = format!("mbnaf:bases={bases},w={}", 2 + (points + 1).ilog2());
            Provenance::Executed.of(
                experiment.execute(shape, bits, &spec, 1).main,
                format!("the main loop of {spec}; [32] has dearer formulas and a dearer start"),
            )
        }
        Some("[16]") => {
            let spec = format!("mbnaf:bases={bases},m={},table=projective", 2 * points + 1);
            let note = format!("the paper gives no parameters, and [16] has refined chains too, which we lack; {spec}");
            Provenance::Executed.of(experiment.total(shape, bits, &spec, 1), note)
        }
        _ => {
            let digits = joined([1, 7, 11, 13, 17, 19, 23, 29].into_iter().take(points as usize + 1));
            let spec = format!("db-chain:bases={bases},digits={digits},a0=90");
            Provenance::Executed.of(
                experiment.execute(shape, bits, &spec, 10).main,
                format!("the paper gives no parameters; the main loop of {spec}"),
            )
        }
    }
}

pub fn figure(experiment: &Experiment, row: &FigureRow) -> Figure {
    let (shape, bits, [double, mixed]) = (&row.shape, row.length(), CHABRIER.prices(&row.shape, ["DBL", "mADD"]));
    let main_loop = |spec: &str| experiment.execute(shape, bits, spec, 4).main;
    if let Some(bases) = row.parameter("bases").map(|bases| bases.replace(' ', "+")) {
        let Some(selection) = row.parameter("selection") else { return rival(experiment, row, &bases) };
        let note = "general additions, and the cheapest entry of Table IX for each operation";
        let doubt = if shape == "Jacobian-3" && bases.ends_with('7') {
            "; the paper seems to take its dearer QPL and SPL"
        } else {
            ""
        };
        let figure = Provenance::Counted.of(mbns(experiment, shape, bits, &bases, selection), format!("{note}{doubt}"));
        return figure.beside(main_loop(&format!("mbns:bases={bases},select={selection}")));
    }
    if row.parameters == "reference [9]" {
        return double_base::figure(experiment, row);
    }
    if row.method == "DBNS" {
        let note = "the paper gives no parameters; this is the greedy chain with S = {1} and a0 = 90";
        let figure = Provenance::Counted.of(Counts::new(experiment, bits, 90, &[1], 1).cost(&BERNSTEIN, shape), note);
        return figure.beside(main_loop(&double_base::spec(bits, 90, &[1])));
    }
    let width: u32 = row.method.strip_suffix("NAF").map_or(1, |w| w.parse().unwrap_or(2));
    if row.parameter("figure") == Some("precomputation") {
        let each = mixed + 2.0 * 15.0 + price("1M+1S");
        let table = f64::from(width - 2) * double + f64::from((1 << (width - 2)) - 1) * each;
        let ours = experiment.execute(shape, bits, &format!("wnaf:w={width}"), 4).table + 15.0;
        let note = "2I+1M+1S for each point, with I = 15M; our table has one inversion in all";
        return Provenance::ClosedFormula.of(table, note).beside(ours);
    }
    let spec = if width == 1 { "binary".into() } else { format!("wnaf:w={width}") };
    let (scalings, terms) = scalings_and_terms(experiment, shape, bits, &spec);
    Provenance::Counted.of(scalings + terms * mixed, "the leading digit costs an addition too").beside(main_loop(&spec))
}

pub fn plots(experiment: &Experiment) -> Vec<Plot> {
    let plot = |shape: &str, title: &str, selections: &[&str], sets: &[&str]| {
        let point =
            |selection, bases: &str| (bases.split('+').count() as f64, mbns(experiment, shape, 160, bases, selection));
        let series = selections.iter().map(|&selection| Series {
            name: selection.into(),
            points: sets.iter().map(|bases| point(selection, bases)).collect(),
        });
        Plot {
            title: title.into(),
            x_label: "number of bases, from 2, 3, 5, 7".into(),
            y_label: "M at 160 bits".into(),
            series: series.collect(),
        }
    };
    let (sets, signed) = (["2", "2+3", "2+3+5", "2+3+5+7"], ["max_nb_div", "approx", "min", "min2"]);
    vec![
        plot(
            "Jacobian",
            "Fig. 5: the bases, unsigned, beside two signed selections",
            &["unsigned", "rnd", "approx"],
            &sets,
        ),
        plot("Jacobian", "Fig. 13: the selections, for any a", &signed, &sets[1..]),
        plot("Jacobian-3", "Fig. 13: the selections, for a = -3", &signed, &sets[1..]),
    ]
}

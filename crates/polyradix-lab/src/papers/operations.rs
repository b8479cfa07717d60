//! The papers' tables of operation costs, beside the counts of our formulas.

use super::{Figure, FigureRow, Provenance, price};
use crate::Weights;
use polyradix_engine::method::Method;
use polyradix_engine::recode::Base;
use polyradix_methods::counting::Count;
use polyradix_methods::model::operation::{Operation, State};
use polyradix_methods::model::{Formulas, ModelKind};
use polyradix_methods::registry::counted::{Meter, typical};

/// What a paper says that each operation costs.
pub struct PriceTable {
    paper: &'static str,
    number: &'static str,
    columns: &'static str,
    /// A shape and then its cells, of which `-` is an empty one.
    lines: &'static [&'static str],
}

pub const LONGA_GEBOTYS: PriceTable = PriceTable {
    paper: "frac-wmbnaf",
    number: "5",
    columns: "DBL mDBL TPL mTPL QPL mQPL ADD mADD DA gDA",
    lines: &[
        "Jacobian-3 3M+5S 1M+5S 7M+7S 5M+7S 10M+12S 8M+12S 11M+5S 7M+4S 11M+7S 14M+9S",
        "Edwards 3M+4S 3M+3S 9M+4S 6M+3S - - 10M+1S 9M+1S - -",
        "InvEdwards 3M+4S 3M+3S 9M+4S 7M+3S - - 9M+1S 8M+1S - -",
    ],
};

pub const BERNSTEIN: PriceTable = PriceTable {
    paper: "double-base-chains",
    number: "section 3",
    columns: "ADD reADD mADD DBL TPL",
    lines: &[
        "3DIK 11M+6S 10M+6S 7M+4S 2M+7S 6M+6S",
        "Edwards 10M+1S 10M+1S 9M+1S 3M+4S 9M+4S",
        "ExtJQuartic 8M+3S 8M+3S 7M+3S 3M+4S 4M+11S",
        "Hessian 12M 12M 10M 7M+1S 8M+6S",
        "InvEdwards 9M+1S 9M+1S 8M+1S 3M+4S 9M+4S",
        "JacIntersect 13M+2S 13M+2S 11M+2S 3M+4S 4M+10S",
        "Jacobian 11M+5S 10M+4S 7M+4S 1M+8S 5M+10S",
        "Jacobian-3 11M+5S 10M+4S 7M+4S 3M+5S 7M+7S",
        "Std-Jac 12M+4S 11M+3S 8M+3S 3M+6S 9M+6S",
        "Std-Jac-3 12M+4S 11M+3S 8M+3S 4M+4S 9M+6S",
    ],
};

/// The cheapest entries of the table.
pub const CHABRIER: PriceTable = PriceTable {
    paper: "on-the-fly-mbns",
    number: "IX",
    columns: "ADD mADD DBL TPL QPL SPL",
    lines: &[
        "Jacobian 11M+5S 7M+4S 1M+8S 5M+10S 7M+16S 13M+18S",
        "Jacobian-3 11M+5S 7M+4S 3M+5S 7M+7S 10M+12S 14M+15S",
    ],
};

pub const MELONI: PriceTable = PriceTable {
    paper: "yao-double-base",
    number: "I and II",
    columns: "DBL TPL ADD reADD mADD dADD 2dADD dreADD 2reADD dmADD mreADD",
    lines: &[
        "3DIK 2M+7S 6M+6S 11M+6S 10M+6S 7M+4S 11M+6S 11M+6S 10M+6S 9M+6S 7M+4S 6M+4S",
        "Edwards 3M+4S 9M+4S 10M+1S 10M+1S 9M+1S 10M+1S 10M+1S 10M+1S 10M+1S 9M+1S 9M+1S",
        "ExtJQuartic 2M+5S 8M+4S 7M+4S 7M+3S 6M+3S 7M+3S 7M+2S 7M+2S 7M+2S 6M+2S 6M+2S",
        "Hessian 3M+6S 8M+6S 6M+6S 6M+6S 5M+6S 6M+6S 6M+6S 6M+6S 6M+6S 5M+6S 5M+6S",
        "InvEdwards 3M+4S 9M+4S 9M+1S 9M+1S 8M+1S 9M+1S 9M+1S 9M+1S 9M+1S 8M+1S 8M+1S",
        "JacIntersect 2M+5S 6M+10S 11M+1S 11M+1S 10M+1S 11M+1S 11M+1S 11M+1S 11M+1S 10M+1S 10M+1S",
        "Jacobian 1M+8S 5M+10S 11M+5S 10M+4S 7M+4S 11M+4S 10M+4S 10M+3S 9M+3S 7M+3S 6M+3S",
        "Jacobian-3 3M+5S 7M+7S 11M+5S 10M+4S 7M+4S 11M+4S 10M+4S 10M+3S 9M+3S 7M+3S 6M+3S",
    ],
};

/// The rest of that table: base 11, and runs of five doublings, of five triplings, and of both, by its formulas for λ = 5.
const CHABRIER_RUNS: PriceTable = PriceTable {
    paper: "on-the-fly-mbns",
    number: "IX",
    columns: "EPL 5DBL 5TPL 5TPL/5DBL",
    lines: &["Jacobian 17M+30S 20M+22S 54M+22S 74M+43S", "Jacobian-3 28M+15S - - -"],
};

/// dP + Q for an affine Q, by equation (9).
const LONGA_COMPOSITE: PriceTable = PriceTable {
    paper: "frac-wmbnaf",
    number: "equation (9)",
    columns: "3P+Q 5P+Q 7P+Q",
    lines: &["Jacobian-3 17M+8S 27M+12S 37M+16S"],
};

const HANSER: PriceTable =
    PriceTable { paper: "tau-comb", number: "section 4.1", columns: "DBL mADD", lines: &["López-Dahab 3M+5S 8M+5S"] };

impl PriceTable {
    pub fn shapes(&self) -> impl Iterator<Item = &'static str> {
        self.lines.iter().filter_map(|line| line.split(' ').next())
    }

    fn cells(&self, shape: &str) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let line =
            self.lines.iter().find(|line| line.split(' ').next() == Some(shape)).expect("the table has this shape");
        self.columns.split(' ').zip(line.split(' ').skip(1)).filter(|&(_, count)| count != "-")
    }

    /// The price of an operation, if the table has it.
    pub fn find(&self, shape: &str, operation: &str) -> Option<f64> {
        self.cells(shape).find(|&(name, _)| name == operation).map(|(_, count)| price(count))
    }

    /// The prices of operations that the table has.
    pub fn prices<const N: usize>(&self, shape: &str, operations: [&str; N]) -> [f64; N] {
        operations.map(|operation| self.find(shape, operation).expect("the table has this operation"))
    }
}

/// The model of a shape as the papers name it.
pub fn model(shape: &str) -> ModelKind {
    match shape {
        "3DIK" => ModelKind::Dik3,
        "Edwards" => ModelKind::Edwards,
        "ExtJQuartic" => ModelKind::JacobiQuartic,
        "Hessian" => ModelKind::Hessian,
        "InvEdwards" => ModelKind::InvertedEdwards,
        "JacIntersect" => ModelKind::JacobiIntersection,
        "Jacobian" | "Std-Jac" => ModelKind::Jacobian,
        "Jacobian-3" | "Std-Jac-3" => ModelKind::Jacobian3,
        "TwistedHessian" => ModelKind::TwistedHessian,
        "ExtEdwards" => ModelKind::ExtendedEdwards,
        _ => ModelKind::LopezDahab,
    }
}

/// The additions by name, with the states of their operands.
pub const ADDITIONS: [(&str, State, State); 9] = [
    ("ADD", State::Fresh, State::Fresh),
    ("reADD", State::Fresh, State::Added),
    ("mADD", State::Fresh, State::Affine),
    ("dADD", State::Doubled, State::Fresh),
    ("2dADD", State::Doubled, State::Doubled),
    ("dreADD", State::Doubled, State::Added),
    ("2reADD", State::Added, State::Added),
    ("dmADD", State::Doubled, State::Affine),
    ("mreADD", State::Added, State::Affine),
];

fn operation(name: &str) -> Operation {
    let state = if name.starts_with('m') { State::Affine } else { State::Fresh };
    let base = ["DBL", "TPL", "QPL", "SPL", "EPL"].iter().position(|suffix| name.ends_with(suffix));
    if let Some(multiple) = name.strip_suffix("P+Q") {
        return Operation::MultipleAdd(multiple.parse().ok().and_then(Base::of).expect("it is a base"));
    }
    if name.starts_with('5') {
        return Operation::Run(["TPL", "DBL"].map(|part| 5 * u32::from(name.contains(part))));
    }
    match (base, ADDITIONS.iter().find(|addition| addition.0 == name)) {
        (Some(base), _) => Operation::Scale(Base::ALL[base], state),
        (_, Some(&(_, first, second))) => Operation::Add(first, second),
        _ => Operation::DoubleAdd(if name == "DA" { State::Affine } else { State::Fresh }),
    }
}

pub fn rows() -> Vec<FigureRow> {
    let mut rows = Vec::new();
    for table in [LONGA_GEBOTYS, LONGA_COMPOSITE, BERNSTEIN, CHABRIER, CHABRIER_RUNS, MELONI, HANSER] {
        for shape in table.shapes() {
            rows.extend(table.cells(shape).map(|(name, count)| FigureRow {
                paper: table.paper.into(),
                table: table.number.into(),
                shape: shape.into(),
                method: name.into(),
                parameters: format!("count={count}"),
                unit: "M".into(),
                published: crate::rounded(price(count)).to_string(),
                ..FigureRow::default()
            }));
        }
    }
    rows
}

pub fn figure(row: &FigureRow) -> Figure {
    let (model, key) = (model(&row.shape), (row.paper.as_str(), row.shape.as_str(), row.method.as_str()));
    let formulas = match key {
        (_, "Std-Jac" | "Std-Jac-3", _) => Formulas::Std,
        (.., name) if name.ends_with("P+Q") => Formulas::CoZ,
        (.., name) if name.starts_with('5') => Formulas::Runs,
        ("on-the-fly-mbns", "Jacobian", "QPL") => Formulas::Fewest,
        _ => Formulas::Paper,
    };
    let meter = Meter::new(&typical(model, 233), model, &Method { formulas: Some(formulas), ..Method::wnaf(2) });
    let count = meter.expect("the NAF runs in every model").operation(operation(&row.method));
    let differs = Some(Count { param: 0, ..count }.to_string().as_str()) != row.parameter("count");
    let remark = match key {
        ("yao-double-base", "Hessian", "dreADD") => "; misprint: the paper has 6M+6M",
        _ if !differs => "",
        ("double-base-chains", "ExtJQuartic" | "Hessian" | "JacIntersect", _) => {
            "; the formulas are those of yao-double-base"
        }
        (_, "3DIK", _) => "; Z² is carried along",
        (_, "Jacobian", "SPL") => "; the paper counts D as M",
        _ => "; products and squarings are traded otherwise",
    };
    Provenance::Executed.of(Weights::PAPERS.of(&count), format!("counted {count}{remark}"))
}

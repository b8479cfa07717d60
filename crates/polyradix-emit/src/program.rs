//! A traced program as a C function of calls to the field, in the order that needs the fewest temporaries.

use crate::sizes;
use crate::unit::{Footprint, TranslationUnit};
use crate::work::{FieldOp, Workload};
use polyradix_codegen::{Node, Operand, Place, Program};

const OPERANDS: [Operand; 3] = [Operand::P, Operand::Q, Operand::Out];

/// Where an element is.
#[derive(Clone, Copy, PartialEq)]
enum ElementAt {
    Zero,
    Place(Place),
    Temporary(usize),
}

/// The times at which a node is made and last read. A routine may write over its own input.
#[derive(Clone, Copy, Default)]
struct Life {
    made: usize,
    last_read: usize,
}

struct CallOrder {
    order: Vec<usize>,
    locations: Vec<ElementAt>,
    /// Results that could not be made in their places.
    copies: Vec<(Place, usize)>,
    temporaries: usize,
}

/// Appends what `node` needs, depth first and in a random order, and then `node`.
fn visit(program: &Program, node: usize, order: &mut Vec<usize>, rng: &mut fastrand::Rng) {
    let mut inputs = program.nodes[node].inputs();
    if !inputs.is_empty() && !order.contains(&node) {
        rng.shuffle(&mut inputs);
        inputs.into_iter().for_each(|input| visit(program, input, order, rng));
        order.push(node);
    }
}

/// A place that is written also serves as a temporary, from the last use of its input until its result is made.
fn schedule(program: &Program, rng: &mut fastrand::Rng) -> CallOrder {
    let (nodes, mut order) = (&program.nodes, Vec::new());
    for _ in 0..rng.usize(..4) {
        visit(program, rng.usize(..nodes.len()), &mut order, rng);
    }
    let mut stores = program.stores.clone();
    rng.shuffle(&mut stores);
    stores.iter().for_each(|&(_, node)| visit(program, node, &mut order, rng));

    let mut lives = vec![Life::default(); nodes.len()];
    for (time, &node) in (1..).zip(&order) {
        lives[node] = Life { made: time, last_read: time };
        nodes[node].inputs().into_iter().for_each(|input| lives[input].last_read = time);
    }
    stores.iter().for_each(|&(_, node)| lives[node].last_read = usize::MAX);
    let start = |node: &Node| match *node {
        Node::Zero => Some(ElementAt::Zero),
        Node::Load(place) => Some(ElementAt::Place(place)),
        _ => None,
    };
    let mut locations: Vec<_> = nodes.iter().map(start).collect();
    let is_free = |locations: &[Option<ElementAt>], location, own: Life| {
        locations
            .iter()
            .zip(&lives)
            .all(|(&other, life)| other != Some(location) || life.last_read <= own.made || own.last_read <= life.made)
    };
    let mut copies = Vec::new();
    for &(place, node) in &program.stores {
        if locations[node].is_none() && is_free(&locations, ElementAt::Place(place), lives[node]) {
            locations[node] = Some(ElementAt::Place(place));
        } else {
            copies.push((place, node));
        }
    }
    let mut temporaries = 0;
    for &node in &order {
        if locations[node].is_some() {
            continue;
        }
        let places =
            stores.iter().filter(|_| lives[node].last_read < usize::MAX).map(|&(place, _)| ElementAt::Place(place));
        locations[node] =
            places.chain((0..).map(ElementAt::Temporary)).find(|&at| is_free(&locations, at, lives[node]));
        if let Some(ElementAt::Temporary(i)) = locations[node] {
            temporaries = temporaries.max(i + 1);
        }
    }
    CallOrder { order, locations: locations.into_iter().flatten().collect(), copies, temporaries }
}

fn address(location: ElementAt, parameters: &[&str]) -> String {
    let (array, index) = match location {
        ElementAt::Zero => return "ZERO".into(),
        ElementAt::Place(Place(Operand::Constants, i)) => return ["ONE", "CURVE_A", "CURVE_B"][i].into(),
        ElementAt::Place(Place(operand, i)) => (parameters[operand as usize], i),
        ElementAt::Temporary(i) => ("t", i),
    };
    match index {
        0 => array.into(),
        1 => format!("{array} + N"),
        _ => format!("{array} + {index} * N"),
    }
}

/// x − (y + y) as (x − y) − y, where nothing else reads the sum: a difference is cheaper, since it shows its own sign.
fn with_differences(program: &Program) -> Program {
    let mut nodes = program.nodes.clone();
    for (i, node) in program.nodes.iter().enumerate() {
        let Node::Sub(x, sum) = *node else { continue };
        let readers =
            program.nodes.iter().flat_map(|node| node.inputs()).chain(program.stores.iter().map(|store| store.1));
        match program.nodes[sum] {
            Node::Add(y, z) if y == z && readers.filter(|&read| read == sum).count() == 1 => {
                (nodes[sum], nodes[i]) = (Node::Sub(x, y), Node::Sub(sum, y));
            }
            _ => {}
        }
    }
    Program { nodes, stores: program.stores.clone() }
}

/// Adds `program` to `unit` as a function of its first operands, and returns the work of a call.
pub fn translate(unit: &mut TranslationUnit, name: &str, parameters: &[&str], program: &Program) -> Workload {
    let (program, mut rng) = (&with_differences(program), fastrand::Rng::with_seed(0));
    let tries = (0..4 * program.nodes.len()).map(|_| schedule(program, &mut rng));
    let best = tries.min_by_key(|schedule| (schedule.copies.len(), schedule.temporaries)).expect("there is a node");
    let at = |node: usize| address(best.locations[node], parameters);
    let is_parameter = |node: usize| matches!(program.nodes[node], Node::Load(Place(Operand::Constants, _)));

    let (mut lines, mut work) = (Vec::new(), Workload::other(9.0));
    for &node in &best.order {
        let (op, routine, inputs) = match program.nodes[node] {
            Node::Mul(a, b) if a == b => (FieldOp::Sqr, "sqr", vec![a]),
            Node::Mul(a, b) => {
                (if is_parameter(a) || is_parameter(b) { FieldOp::Param } else { FieldOp::Mul }, "mul", vec![a, b])
            }
            Node::Add(a, b) => (FieldOp::Add, "add", vec![a, b]),
            Node::Sub(a, b) => (FieldOp::Sub, "sub", vec![a, b]),
            Node::Half(a) => (FieldOp::Half, "half", vec![a]),
            Node::Times(a, _) => (FieldOp::Param, "times_a24", vec![a]),
            _ => unreachable!("a point formula has no other operation"),
        };
        lines.push(format!("fe_{routine}({}, {});", at(node), Vec::from_iter(inputs.into_iter().map(at)).join(", ")));
        work = work + Workload::of(op);
    }
    for &(place, node) in &best.copies {
        let is_overwritten = program.stores.iter().any(|&(other, _)| program.nodes[node] == Node::Load(other));
        assert!(!is_overwritten, "no formula moves an element within its own operand");
        lines.push(format!("copy({}, {}, N);", address(ElementAt::Place(place), parameters), at(node)));
        work = work + Workload::other(4.0 * unit.constant("N") as f64 + 10.0);
    }

    let declare = |(parameter, operand): (&&str, Operand)| {
        let is_written = program.stores.iter().any(|(place, _)| place.0 == operand);
        format!("{}uint32_t *{parameter}", if is_written { "" } else { "const " })
    };
    let signature = Vec::from_iter(parameters.iter().zip(OPERANDS).map(declare)).join(", ");
    let room = (best.temporaries > 0).then(|| format!("uint32_t t[{} * N];", best.temporaries));
    let body: String = room.iter().chain(&lines).map(|line| format!("    {line}\n")).collect();
    let text = format!("ROUTINE void {name}({signature}) {{\n{body}}}\n");
    // Large offsets take longer instructions.
    let (core, is_wide) = (unit.device.core(), unit.constant("N") > 8);
    let pointers = text.matches(", ").count() + lines.len() * (1 + unit.constant("READS_MODULUS"));
    let bytes = (lines.len() + 4) * core.call_bytes + pointers * (core.pointer_bytes + usize::from(is_wide));
    // The formulas of common curves are measured, with calls that pass no modulus.
    let measured =
        sizes::exact(unit.device, name, &text, unit.constant("N")).filter(|_| unit.constant("READS_MODULUS") == 0);
    let Footprint { flash, stack } = measured.unwrap_or(Footprint { flash: bytes.next_multiple_of(4), stack: 48 });
    unit.function(name, text, flash, stack);
    work
}

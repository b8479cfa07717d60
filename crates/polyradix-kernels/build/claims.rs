//! What each routine in assembly is meant to compute, as the JSON that `polyradix-prove` holds its machine code to.

use crate::outline::Heading;
use polyradix_codegen::abi::{self, Entry};
use polyradix_codegen::vectors::OperandLayout;
use polyradix_codegen::{Node, Place, Program};

fn place(Place(operand, slot): Place) -> String {
    format!(r#"["{operand:?}", {slot}]"#)
}

fn node(node: &Node) -> String {
    match *node {
        Node::Load(at) => format!(r#"{{"Load": {}}}"#, place(at)),
        Node::Zero => r#""Zero""#.into(),
        Node::Add(a, b) => format!(r#"{{"Add": [{a}, {b}]}}"#),
        Node::Sub(a, b) => format!(r#"{{"Sub": [{a}, {b}]}}"#),
        Node::Mul(a, b) => format!(r#"{{"Mul": [{a}, {b}]}}"#),
        Node::Half(a) => format!(r#"{{"Half": {a}}}"#),
        Node::Times(a, k) => format!(r#"{{"Times": [{a}, {k}]}}"#),
    }
}

/// The claim of one routine. One on four lanes has a `layout`.
pub fn routine(symbol: &str, program: &Program, entry: Entry, layout: Option<OperandLayout>) -> String {
    let nodes = program.nodes.iter().map(node).collect::<Vec<_>>().join(", ");
    let stores = program.stores.iter().map(|&(at, node)| format!("[{}, {node}]", place(at)));
    let (stores, repeats) = (stores.collect::<Vec<_>>().join(", "), entry == Entry::Repeated);
    let packing = layout.map_or("null".into(), |OperandLayout { point_multiples, entry_lanes, gives_entry }| {
        format!(
            r#"{{"point_multiples": {point_multiples}, "entry_lanes": {entry_lanes}, "gives_entry": {gives_entry}}}"#
        )
    });
    format!(
        r#"{{"symbol": "{symbol}", "repeats": {repeats}, "packing": {packing}, "nodes": [{nodes}], "stores": [{stores}]}}"#
    )
}

/// The claims of one field's routines on one back end, and the symbols of the subroutines that they call.
pub fn table(back_end: &str, heading: &Heading, subroutines: &[String], routines: &[String]) -> String {
    let Heading { representation: r, literals, limbs, stride } = heading;
    let known = |words: Vec<u64>| r.modulus.prime().map_or("null".into(), |_| format!("{words:?}"));
    let [prime, stored] = [&r.p, &r.stored].map(|number| known(number.to_u64_digits().1));
    let (bits, shift, multiples) = (r.modulus.bits(), r.shift, &r.stored / &r.p);
    let subroutines: Vec<_> = subroutines.iter().filter(|symbol| !symbol.is_empty()).collect();
    let (row, literals, routines) = (abi::ROW, &literals.0, routines.join(",\n"));
    format!(
        r#"{{"back_end": "{back_end}", "prime": {prime}, "bits": {bits}, "limbs": {limbs}, "stride": {stride},
"shift": {shift}, "stored": {stored}, "multiples": {multiples}, "row": {row}, "literals": {literals:?},
"subroutines": {subroutines:?}, "routines": [
{routines}]}}"#
    )
}

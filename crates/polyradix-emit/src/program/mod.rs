//! A traced program as a function of calls to the field: in assembly where that has an accumulator, and otherwise in C.

mod order;

use crate::assembly::{Parameter, accumulating, add_formula};
use crate::backend::FieldRoutine;
use crate::sizes;
use crate::thumb::accumulator::{ARGUMENTS, Address, Move};
use crate::unit::{Footprint, TranslationUnit};
use crate::work::{FieldOp, Workload};
use order::{Call, CallOrder, ElementAt, Routines, schedule};
use polyradix_codegen::{Node, Operand, Place, Program};

const OPERANDS: [Operand; 3] = [Operand::P, Operand::Q, Operand::Out];
const CONSTANTS: [&str; 3] = ["ONE", "CURVE_A", "CURVE_B"];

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

fn routine(program: &Program, call: &Call) -> FieldRoutine {
    match program.nodes[call.node] {
        Node::Mul(..) if call.inputs.len() == 1 => FieldRoutine::Sqr,
        Node::Mul(..) => FieldRoutine::Mul,
        Node::Add(..) => FieldRoutine::Add,
        Node::Sub(..) => FieldRoutine::Sub,
        Node::Half(_) => FieldRoutine::Half,
        Node::Times(..) => FieldRoutine::TimesA24,
        _ => unreachable!("a point formula has no other operation"),
    }
}

fn operation(program: &Program, call: &Call) -> FieldOp {
    let is_parameter = |&node: &usize| matches!(program.nodes[node], Node::Load(Place(Operand::Constants, _)));
    match routine(program, call) {
        FieldRoutine::Mul if call.inputs[0] == call.inputs[1] => FieldOp::Sqr,
        FieldRoutine::Mul if call.inputs.iter().any(is_parameter) => FieldOp::Param,
        FieldRoutine::Mul => FieldOp::Mul,
        FieldRoutine::Sqr => FieldOp::Sqr,
        FieldRoutine::Add => FieldOp::Add,
        FieldRoutine::Sub => FieldOp::Sub,
        FieldRoutine::Half => FieldOp::Half,
        FieldRoutine::TimesA24 => FieldOp::Param,
    }
}

/// A program on its way into a unit.
struct Function<'f> {
    name: &'f str,
    /// The names of its first operands.
    operands: &'f [&'f str],
    program: &'f Program,
    order: CallOrder,
}

/// The name of an element's array, if that is a constant.
fn constant(location: ElementAt) -> Option<&'static str> {
    match location {
        ElementAt::Zero => Some("ZERO"),
        ElementAt::Place(Place(Operand::Constants, i)) => Some(CONSTANTS[i]),
        _ => None,
    }
}

impl Function<'_> {
    fn location(&self, node: usize) -> ElementAt {
        self.order.locations[node].expect("what is read from memory was stored")
    }

    fn declarations(&self) -> impl Iterator<Item = String> {
        self.operands.iter().zip(OPERANDS).map(|(name, operand)| {
            let is_written = self.program.stores.iter().any(|(place, _)| place.0 == operand);
            format!("{}uint32_t *{name}", if is_written { "" } else { "const " })
        })
    }

    fn expression(&self, location: ElementAt) -> String {
        let (array, index) = match (constant(location), location) {
            (None, ElementAt::Place(Place(operand, i))) => (self.operands[operand as usize], i),
            (None, ElementAt::Temporary(i)) => ("t", i),
            (array, _) => (array.expect("the rest are constants"), 0),
        };
        match index {
            0 => array.into(),
            1 => format!("{array} + N"),
            _ => format!("{array} + {index} * N"),
        }
    }

    /// Returns the instructions outside the field's routines and their calls.
    fn add_as_c(&self, unit: &mut TranslationUnit) -> usize {
        let (CallOrder { calls, copies, temporaries, .. }, words) = (&self.order, unit.constant("N"));
        let at = |&node: &usize| self.expression(self.location(node));
        let statement = |call: &Call| {
            let arguments = Vec::from_iter([&call.node].into_iter().chain(&call.inputs).map(at));
            format!("{}({});", routine(self.program, call).name(), arguments.join(", "))
        };
        let mut lines = Vec::from_iter(calls.iter().map(statement));
        for (place, node) in copies {
            lines.push(format!("copy({}, {}, N);", self.expression(ElementAt::Place(*place)), at(node)));
        }
        let room = (*temporaries > 0).then(|| format!("uint32_t t[{temporaries} * N];"));
        let body: String = room.iter().chain(&lines).map(|line| format!("    {line}\n")).collect();
        let (name, signature) = (self.name, Vec::from_iter(self.declarations()).join(", "));
        let text = format!("ROUTINE void {name}({signature}) {{\n{body}}}\n");
        // Large offsets take longer instructions.
        let (core, is_wide) = (unit.device.core(), words > 8);
        let pointers = text.matches(", ").count() + lines.len() * (1 + unit.constant("READS_MODULUS"));
        let bytes = (lines.len() + 4) * core.call_bytes + pointers * (core.pointer_bytes + usize::from(is_wide));
        // The formulas of common curves are measured, with calls that pass no modulus.
        let measured = sizes::exact(unit.device, name, &text, words).filter(|_| unit.constant("READS_MODULUS") == 0);
        let Footprint { flash, stack } = measured.unwrap_or(Footprint { flash: bytes.next_multiple_of(4), stack: 48 });
        unit.function(name, text, flash, stack);
        // A call from C moves its operands into the accumulator and out.
        9 + copies.len() * (4 * words + 10) + 12 * calls.len() * unit.constant("HAS_ACCUMULATOR")
    }

    fn address(&self, location: ElementAt, parameters: &[Parameter]) -> Address {
        match (constant(location), location) {
            (None, ElementAt::Place(Place(operand, index))) => Address { argument: Some(operand as usize), index },
            (None, ElementAt::Temporary(index)) => Address { argument: None, index },
            (array, _) => Address { argument: parameters.iter().position(|it| it.constant == array), index: 0 },
        }
    }

    /// The same, on the accumulator.
    fn add_as_assembly(&self, unit: &mut TranslationUnit, parameters: &[Parameter]) -> usize {
        let (at, mut moves) = (|&node: &usize| self.address(self.location(node), parameters), Vec::new());
        for call in &self.order.calls {
            moves.extend((!call.is_chained).then(|| Move::Load(at(&call.inputs[0]))));
            moves.push(Move::Call(accumulating(unit, routine(self.program, call)), call.inputs.get(1).map(at)));
            moves.extend(self.order.locations[call.node].map(|_| Move::Store(at(&call.node))));
        }
        for (place, node) in &self.order.copies {
            moves.extend([Move::Load(at(node)), Move::Store(self.address(ElementAt::Place(*place), parameters))]);
        }
        let own = add_formula(unit, self.name, parameters, moves, self.order.temporaries);
        own + parameters.len() + 1 - self.order.calls.len()
    }

    /// The pointers that it needs in assembly, which cannot name an array in position-independent code.
    fn parameters(&self, reads_modulus: bool) -> Vec<Parameter> {
        let inputs = self.order.calls.iter().flat_map(|call| &call.inputs);
        let read = inputs.chain(self.order.copies.iter().map(|(_, node)| node));
        let mut constants = Vec::from_iter(read.filter_map(|&node| constant(self.order.locations[node]?)));
        constants.sort_unstable();
        constants.dedup();
        constants.extend(reads_modulus.then_some("FIELD_SIZE"));
        self.declarations().map(Parameter::given).chain(constants.into_iter().map(Parameter::constant)).collect()
    }
}

/// The best of some random orders: that with the least memory, or on an accumulator the least traffic.
fn best_order(program: &Program, routines: Routines) -> CallOrder {
    let mut rng = fastrand::Rng::with_seed(0);
    let tries = (0..4 * program.nodes.len()).map(|_| schedule(program, routines, &mut rng));
    let best = match routines.has_accumulator {
        true => tries.min_by_key(|order| (order.transfers() + order.temporaries, order.temporaries)),
        false => tries.min_by_key(|order| (order.copies.len(), order.temporaries)),
    };
    best.expect("there is a node")
}

/// Adds `program` to `unit` as a function of its first operands, and returns the work of a call.
pub fn translate(unit: &mut TranslationUnit, name: &str, operands: &[&str], program: &Program) -> Workload {
    let (program, has_accumulator) = (&with_differences(program), unit.constant("HAS_ACCUMULATOR") == 1);
    let routines = Routines { has_accumulator, has_squares: !has_accumulator || unit.constant("SQUARES") == 1 };
    let mut function = Function { name, operands, program, order: best_order(program, routines) };
    for &(_, node) in &function.order.copies {
        let is_overwritten = program.stores.iter().any(|&(other, _)| program.nodes[node] == Node::Load(other));
        assert!(!is_overwritten, "no formula moves an element within its own operand");
    }
    let parameters = function.parameters(unit.constant("READS_MODULUS") == 1);
    // Mere copies are shorter in C.
    let own = if has_accumulator && parameters.len() <= ARGUMENTS && !function.order.calls.is_empty() {
        function.add_as_assembly(unit, &parameters)
    } else {
        if has_accumulator {
            function.order = best_order(program, Routines { has_accumulator: false, ..routines });
        }
        function.add_as_c(unit)
    };
    let calls = function.order.calls.iter().map(|call| Workload::of(operation(program, call)));
    calls.fold(Workload::other(own as f64), |sum, call| sum + call)
}

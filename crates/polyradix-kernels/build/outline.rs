//! The table of one field as Rust, and the routines that it names. Its parts are kept apart, so that a program with one curve
//! can link an excerpt.

use crate::room::Room;
use crate::systems::{Form, Step, System};
use polyradix_codegen::abi::{Entry, Literals};
use polyradix_codegen::bounds::Representation;
use polyradix_codegen::{Program, Variant};
use polyradix_formulas::Operation;

/// A routine to write.
pub struct Job<'a> {
    /// What a profiler shows of its name.
    pub hint: String,
    pub program: &'a Program,
    pub entry: Entry,
    /// Whether it is worth having its products in line.
    pub inline: bool,
}

/// An item of one of a table's lists, and the forms of curve that need it.
pub struct Part {
    pub forms: Vec<Form>,
    pub text: String,
}

/// In its text, `$7$` stands for the name of routine 7.
#[derive(Default)]
pub struct Outline<'a> {
    pub jobs: Vec<Job<'a>>,
    field: String,
    steps: Vec<Part>,
    systems: Vec<Part>,
    pub packed: Vec<Part>,
    /// The field routines and the steps of the quadratic extension.
    pairs: Option<[String; 2]>,
}

/// What every table of one field says of its elements.
pub struct Heading<'a> {
    pub representation: &'a Representation,
    pub literals: &'a Literals,
    pub limbs: usize,
    pub stride: usize,
}

pub fn placeholder(routine: usize) -> String {
    format!("${routine}$")
}

impl<'a> Outline<'a> {
    pub fn new(field: &'a [Program; 6], steps: &'a [Step], systems: &[&'a System], room: Room) -> Self {
        let mut outline = Self::default();
        outline.field = outline.field("", field, room);
        for step in steps {
            let forms = systems.iter().map(|system| system.form).filter(|&form| room.has_step(step, form));
            let forms: Vec<_> = forms.collect();
            if !forms.is_empty() {
                let text = outline.step("", step, room, room.inlines_step(step));
                outline.steps.push(Part { forms, text });
            }
        }
        systems.iter().for_each(|system| outline.system(system, room));
        outline
    }

    pub fn add_pairs(&mut self, field: &'a [Program; 6], steps: &'a [Step], room: Room) {
        let field = self.field("pairs ", field, room);
        let steps = steps
            .iter()
            .filter(|step| room.has_step_over_pairs(step))
            .map(|step| self.step("pairs ", step, room, true));
        self.pairs = Some([field, steps.collect()]);
    }

    fn job(&mut self, job: Job<'a>) -> String {
        self.jobs.push(job);
        placeholder(self.jobs.len() - 1)
    }

    fn field(&mut self, prefix: &str, programs: &'a [Program; 6], room: Room) -> String {
        let named = ["add", "sub", "mul", "sqr", "half", "sqr times"].into_iter().zip(programs);
        let routines = named.map(|(name, program)| {
            let entry = if program.can_repeat() { Entry::Repeated } else { Entry::Once };
            self.job(Job {
                hint: format!("{prefix}{name}"),
                program,
                entry,
                inline: room.inlines_field(program.can_repeat()),
            })
        });
        routines.collect::<Vec<_>>().join(", ")
    }

    fn step(&mut self, prefix: &str, step: &'a Step, room: Room, inline: bool) -> String {
        let program = step.ladder().filter(|_| room.has_short_products()).map_or(&step.program, |rung| &rung.short);
        let hint = format!("{prefix}{}", step.name);
        let routine = self.job(Job { hint, program, entry: Entry::Once, inline });
        format!("({:?}, {}, {routine}), ", step.name, step.slots)
    }

    fn system(&mut self, system: &'a System, room: Room) {
        let mut text =
            format!("\nSystem {{ name: {:?}, lengths: {:?}, operations: [", system.name, &system.lengths[..2]);
        for index in 0..Operation::COUNT {
            let mut variants: Vec<_> =
                room.variants(system).filter(|variant| variant.operation.index() == index).collect();
            variants.sort_by_key(|variant| !variant.hot);
            text += "&[";
            for variant @ &Variant { operation, before, after, ref program, .. } in variants {
                let repeats = matches!(operation, Operation::Scale(_)) && before[0] == after[2];
                let routine = self.job(Job {
                    hint: format!("{} {operation:?}", system.name),
                    program,
                    entry: if repeats { Entry::Repeated } else { Entry::Once },
                    inline: room.inlines(system.form, variant, repeats),
                });
                text += &format!(
                    "Variant {{ before: {before:?}, after: {after:?}, repeats: {repeats}, routine: {routine} }}, "
                );
            }
            text += "], ";
        }
        self.systems.push(Part { forms: vec![system.form], text: text + "] }, " });
    }

    /// The table with what curves of these forms need, and with these names of the routines.
    pub fn table(&self, heading: &Heading, forms: &[Form], names: &[String]) -> String {
        let heading = heading.text();
        let [steps, systems, packed] = [&self.steps, &self.systems, &self.packed].map(|parts| {
            let needed = parts.iter().filter(|part| part.forms.iter().any(|form| forms.contains(form)));
            needed.map(|part| part.text.as_str()).collect::<String>()
        });
        let pairs = match self.pairs.as_ref().filter(|_| forms.contains(&Form::Weierstrass(Some(0)))) {
            Some([field, steps]) => format!(
                "Some(&Routines {{ {heading}, forms: &[], field: [{field}], steps: &[{steps}], systems: &[], packed: &[], \
                 pairs: None }})"
            ),
            None => "None".into(),
        };
        let forms: String = forms.iter().map(|form| format!("Form::{form:?}, ")).collect();
        let text = format!(
            "Routines {{ {heading}, forms: &[{forms}],\nfield: [{}], steps: &[{steps}], systems: &[{systems}], \
             packed: &[{packed}],\npairs: {pairs} }}",
            self.field
        );
        let name = |number: &str| names[number.parse::<usize>().expect("it is a placeholder")].as_str();
        text.split('$').enumerate().map(|(i, piece)| if i % 2 == 0 { piece } else { name(piece) }).collect()
    }
}

impl Heading<'_> {
    fn text(&self) -> String {
        let Self { representation: r, literals: Literals(literals), limbs, stride } = self;
        let known = |words: Vec<u64>| r.modulus.prime().map_or("None".into(), |_| format!("Some(&{words:?})"));
        let [prime, stored] = [&r.p, &r.stored].map(|number| known(number.to_u64_digits().1));
        let (bits, shift, multiples) = (r.modulus.bits(), r.shift, &r.stored / &r.p);
        format!(
            "prime: {prime}, bits: {bits}, limbs: {limbs}, stride: {stride}, shift: {shift}, multiples: {multiples}, \
             stored: {stored}, literals: &{literals:?}"
        )
    }
}

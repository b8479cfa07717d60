//! Generates the routines of one field on one back end, and gives the tables by which they are found.

use crate::outline::{Heading, Job, Outline, Part, placeholder};
use crate::room::Room;
use crate::source::{Source, Subroutines};
use crate::systems::{self, Form, Step, System};
use polyradix_codegen::abi::Entry;
use polyradix_codegen::bounds::Overflow;
use polyradix_codegen::vectors::Schedule;
use polyradix_codegen::words::Target;
use polyradix_codegen::{Modulus, Program, field_programs, vectors, words};
use polyradix_formulas::Base;

/// The sizes of element that the engine is compiled for, in words.
const STRIDES: [usize; 5] = [4, 6, 8, 9, 12];

/// The traces that every field's routines are made from.
pub struct Traces {
    field: [Program; 6],
    systems: Vec<System>,
    steps: Vec<Step>,
    field_over_pairs: [Program; 6],
    steps_over_pairs: Vec<Step>,
}

/// A field's table, and its excerpts: one for each form of curve that a typed curve can have, and one for no curve.
pub struct Tables {
    pub whole: String,
    pub excerpts: Vec<String>,
}

/// A system's formulas on four lanes, or a rung in the place of an addition.
struct PackedTrace<'a> {
    name: &'a str,
    forms: Vec<Form>,
    /// The lanes in an entry.
    entry: usize,
    schedules: [Option<Schedule>; 9],
}

fn name_of(modulus: Modulus) -> String {
    modulus.prime().map_or(format!("any{}", modulus.bits()), |prime| prime.name.into())
}

fn context(hint: &str) -> impl FnOnce(Overflow) -> Overflow {
    move |Overflow(cause)| Overflow(format!("in {hint}, {cause}"))
}

fn tables(outline: &Outline, heading: &Heading, forms: &[Form], names: &[String]) -> Tables {
    let parts = forms.chunks(1).filter(|form| *form != [Form::Other]).chain([&[][..]]);
    let excerpts = parts.map(|form| outline.table(heading, form, names)).collect();
    Tables { whole: outline.table(heading, forms, names), excerpts }
}

impl Traces {
    pub fn new() -> Self {
        Self {
            field: field_programs(),
            systems: systems::systems(),
            steps: systems::steps(),
            field_over_pairs: field_programs().each_ref().map(Program::over_pairs),
            steps_over_pairs: systems::steps_over_pairs(),
        }
    }

    fn outline(&self, forms: &[Form], room: Room) -> Outline<'_> {
        let systems: Vec<_> = self.systems.iter().filter(|system| forms.contains(&system.form)).collect();
        let mut outline = Outline::new(&self.field, &self.steps, &systems, room);
        if room.has_pairs() && !forms.is_empty() {
            outline.add_pairs(&self.field_over_pairs, &self.steps_over_pairs, room);
        }
        outline
    }

    pub fn on_words(
        &self,
        source: &mut Source,
        target: Target,
        modulus: Modulus,
        forms: &[Form],
    ) -> Result<Tables, Overflow> {
        let limbs = modulus.bits().div_ceil(64);
        let stride = STRIDES.into_iter().find(|&stride| stride >= limbs).expect("no field is wider");
        let mut generator = words::Generator::new(modulus, stride)?;
        let mut write = |job: &Job, subroutines: &Subroutines| {
            let hint = format!("{target:?} {} {}", name_of(modulus), job.hint);
            let text = generator.routine(target, job.program, job.entry, job.inline).map_err(context(&hint))?;
            Ok(source.routine(&hint, target, &text, subroutines))
        };
        let mut subroutines = Subroutines::default();
        if !forms.is_empty() {
            let job = |program| Job { hint: "subroutine".into(), program, entry: Entry::Subroutine, inline: true };
            let [mul, sqr] = [2, 3].map(|i| write(&job(&self.field[i]), &subroutines));
            subroutines = [mul?, sqr?];
        }
        let outline = self.outline(forms, Room { modulus, limbs, on_lanes: false });
        let names = outline.jobs.iter().map(|job| write(job, &subroutines)).collect::<Result<Vec<_>, _>>()?;
        let heading = Heading { representation: &generator.inline, literals: &generator.literals, limbs, stride };
        Ok(tables(&outline, &heading, forms, &names))
    }

    fn packed(&self, forms: &[Form], room: Room) -> Vec<PackedTrace<'_>> {
        let systems = self.systems.iter().filter(|system| forms.contains(&system.form)).filter_map(|system| {
            let serving = self.systems.iter().find(|other| other.form == room.packed_form(system.form));
            let mut schedules = serving?.packed.clone()?;
            schedules[Base::Five as usize].take_if(|_| !room.quintuples());
            Some(PackedTrace { name: system.name, forms: vec![system.form], entry: system.lengths[2], schedules })
        });
        let rungs = self.steps.iter().filter(|step| room.has_step(step, forms[0])).filter_map(|step| {
            let rung = &step.ladder()?.packed;
            let schedules = std::array::from_fn(|i| (i == 4).then(|| rung.clone()));
            Some(PackedTrace { name: &step.name, forms: forms.into(), entry: 2, schedules })
        });
        systems.chain(rungs).collect()
    }

    /// The tables for the CPU and for the twin.
    pub fn on_vectors(
        &self,
        source: &mut Source,
        modulus: Modulus,
        forms: &[Form],
        four: bool,
    ) -> Result<[Tables; 2], Overflow> {
        let mut generator = vectors::Generator::new(modulus);
        let hint = |lanes: &str, hint: &str| format!("{lanes} lanes {} {hint}", name_of(modulus));
        let [mul, sqr] = [false, true].map(|square| {
            let (hint, routine) = (hint("eight", "subroutine"), generator.eight_lanes_product(square));
            Ok(source.with_twin(&hint, &routine.map_err(context(&hint))?, &Default::default()))
        });
        let ([mul, twin_mul], [sqr, twin_sqr]) = (mul?, sqr?);
        let subroutines = [[mul, sqr], [twin_mul, twin_sqr]];

        let (limbs, mut names) = (generator.limbs(), Vec::new());
        let room = Room { modulus, limbs, on_lanes: true };
        let mut outline = self.outline(forms, room);
        for job in &outline.jobs {
            let hint = hint("eight", &job.hint);
            let routine = generator.eight_lanes(job.program, job.entry, job.inline).map_err(context(&hint))?;
            names.push(source.with_twin(&hint, &routine, &subroutines));
        }

        for PackedTrace { name, forms, entry, schedules } in self.packed(forms, room).into_iter().filter(|_| four) {
            let operations = ["2P", "3P", "5P", "7P", "add", "double add", "lift", "neg", "entry"];
            let mut routines =
                generator.four_lanes(&schedules, entry).map_err(context(&hint("four", name)))?.into_iter();
            let [two, three, five, seven, add, double_add, lift, neg, to_entry] = std::array::from_fn(|i| {
                let Some(routine) = schedules[i].as_ref().and_then(|_| routines.next()) else { return "None".into() };
                names.push(source.with_twin(
                    &hint("four", &format!("{name} {}", operations[i])),
                    &routine,
                    &subroutines,
                ));
                format!("Some({})", placeholder(names.len() - 1))
            });
            let text = format!(
                "\nPackedSystem {{ name: {name:?}, entry: {entry}, multiples: [{two}, {three}, {five}, {seven}], \
                 add: {add}, double_add: {double_add}, lift: {lift}, neg: {neg}, to_entry: {to_entry} }}, "
            );
            outline.packed.push(Part { forms, text });
        }
        let heading =
            Heading { representation: &generator.representation, literals: &generator.literals, limbs, stride: limbs };
        Ok([0, 1]
            .map(|i| tables(&outline, &heading, forms, &names.iter().map(|both| both[i].clone()).collect::<Vec<_>>())))
    }
}

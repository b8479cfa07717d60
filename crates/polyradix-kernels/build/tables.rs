//! Generates the routines of one field on one back end, and gives the tables by which they are found.

use crate::claims;
use crate::outline::{Heading, Job, Outline, Part, placeholder};
use crate::room::Room;
use crate::source::{Source, Subroutines};
use crate::systems::{self, Form, Step, System};
use polyradix_codegen::abi::Entry;
use polyradix_codegen::bounds::Overflow;
use polyradix_codegen::vectors::{OperandLayout, Schedule, avx2};
use polyradix_codegen::words::Target;
use polyradix_codegen::{Modulus, Program, field_programs, vectors, words};
use polyradix_formulas::Base;

/// The sizes of element that the engine is compiled for, in words.
const STRIDES: [usize; 5] = [4, 6, 8, 9, 12];

/// Places among the schedules of a packed system.
const ADD: usize = 4;
const DOUBLE_ADD: usize = 5;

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

/// A routine on four lanes to write.
struct PackedJob<'a> {
    hint: String,
    schedule: &'a Schedule,
    entry: Entry,
}

impl PackedTrace<'_> {
    fn jobs(&self) -> impl Iterator<Item = PackedJob<'_>> {
        let operations = ["2P", "3P", "5P", "7P", "add", "double add", "lift", "neg", "entry"];
        self.schedules.iter().enumerate().filter_map(move |(i, schedule)| {
            let entry = if i < Base::SMALL.len() { Entry::Repeated } else { Entry::Once };
            Some(PackedJob { hint: format!("{} {}", self.name, operations[i]), schedule: schedule.as_ref()?, entry })
        })
    }

    /// Its item in a table, where its jobs are the routines from `first` on.
    fn part(&self, first: usize) -> Part {
        let (Self { name, entry, .. }, mut numbers) = (self, first..);
        let [two, three, five, seven, add, double_add, lift, neg, to_entry] =
            self.schedules.each_ref().map(|schedule| {
                let number = schedule.as_ref().and_then(|_| numbers.next());
                number.map_or("None".into(), |number| format!("Some({})", placeholder(number)))
            });
        let text = format!(
            "\nPackedSystem {{ name: {name:?}, entry: {entry}, multiples: [{two}, {three}, {five}, {seven}], \
             add: {add}, double_add: {double_add}, lift: {lift}, neg: {neg}, to_entry: {to_entry} }}, "
        );
        Part { forms: self.forms.clone(), text }
    }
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

/// The claims of an outline's jobs, whose routines have these names.
fn claims_of<'a>(outline: &Outline, names: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    outline.jobs.iter().zip(names).map(|(job, name)| claims::routine(name, job.program, job.entry, None)).collect()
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
        if target != Target::Rust {
            source.claims.push(claims::table(
                &format!("{target:?}"),
                &heading,
                &subroutines,
                &claims_of(&outline, &names),
            ));
        }
        Ok(tables(&outline, &heading, forms, &names))
    }

    fn packed_systems(&self, forms: &[Form], room: Room) -> Vec<PackedTrace<'_>> {
        let systems = self.systems.iter().filter(|system| forms.contains(&system.form)).filter_map(|system| {
            let serving = self.systems.iter().find(|other| other.form == room.packed_form(system.form));
            let mut schedules = serving?.packed.clone()?;
            schedules[Base::Five as usize].take_if(|_| !room.quintuples());
            Some(PackedTrace { name: system.name, forms: vec![system.form], entry: system.lengths[2], schedules })
        });
        systems.collect()
    }

    fn packed_rungs(&self, forms: &[Form], room: Room) -> Vec<PackedTrace<'_>> {
        let rungs = self.steps.iter().filter(|step| room.has_step(step, forms[0])).filter_map(|step| {
            let rung = &step.ladder()?.packed;
            let schedules = std::array::from_fn(|i| (i == ADD).then(|| rung.clone()));
            Some(PackedTrace { name: &step.name, forms: forms.into(), entry: 2, schedules })
        });
        rungs.collect()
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

        let mut claims = claims_of(&outline, names.iter().map(|[native, _]| native));
        let traces = self.packed_systems(forms, room).into_iter().chain(self.packed_rungs(forms, room));
        for trace in traces.filter(|_| four) {
            let routines = generator.four_lanes(&trace.schedules, trace.entry);
            outline.packed.push(trace.part(names.len()));
            for (job, (routine, layout)) in trace.jobs().zip(routines.map_err(context(&hint("four", trace.name)))?) {
                let both = source.with_twin(&hint("four", &job.hint), &routine, &subroutines);
                claims.push(claims::routine(&both[0], &job.schedule.program, job.entry, Some(layout)));
                names.push(both);
            }
        }
        let heading =
            Heading { representation: &generator.representation, literals: &generator.literals, limbs, stride: limbs };
        source.claims.push(claims::table("Ifma", &heading, &subroutines[0], &claims));
        Ok([0, 1]
            .map(|i| tables(&outline, &heading, forms, &names.iter().map(|both| both[i].clone()).collect::<Vec<_>>())))
    }

    /// The table for AVX2, if the modulus has one. It has no rung on four lanes, which is slower than that on words.
    pub fn on_digits(&self, source: &mut Source, modulus: Modulus, forms: &[Form]) -> Option<Tables> {
        let (mut generator, limbs) = (avx2::Generator::new(modulus)?, avx2::WORDS);
        let hint = |lanes: &str, hint: &str| format!("avx2 {lanes} lanes {} {hint}", name_of(modulus));
        let subroutines = [false, true].map(|square| {
            let text = generator.eight_lanes_product(square);
            source.routine(&hint("eight", "subroutine"), Target::X86, &text, &Subroutines::default())
        });
        let room = Room { modulus, limbs, on_lanes: true };
        let (mut outline, mut names) = (self.outline(forms, room), Vec::new());
        for job in &outline.jobs {
            let text = generator.eight_lanes(job.program, job.entry);
            names.push(source.routine(&hint("eight", &job.hint), Target::X86, &text, &subroutines));
        }
        let mut claims = claims_of(&outline, &names);
        for mut trace in self.packed_systems(forms, room) {
            assert_eq!(trace.entry, 4);
            // It would save nothing, and push the doubling out of the cache of decoded instructions.
            trace.schedules[DOUBLE_ADD] = None;
            outline.packed.push(trace.part(names.len()));
            for job in trace.jobs() {
                let text = generator.four_lanes(job.schedule, job.entry);
                let name = source.routine(&hint("four", &job.hint), Target::X86, &text, &subroutines);
                let layout = OperandLayout { point_multiples: 1, entry_lanes: trace.entry, gives_entry: false };
                claims.push(claims::routine(&name, &job.schedule.program, job.entry, Some(layout)));
                names.push(name);
            }
        }
        let heading =
            Heading { representation: &generator.representation, literals: &generator.literals, limbs, stride: limbs };
        source.claims.push(claims::table("Avx2", &heading, &subroutines, &claims));
        Some(tables(&outline, &heading, forms, &names))
    }
}

//! Routines as Rust items. Two with the same text are one.

use polyradix_codegen::vectors::Routine;
use polyradix_codegen::words::Target;
use std::collections::HashMap;

/// The names of the subroutines for a product and a square.
pub type Subroutines = [String; 2];

#[derive(Default)]
pub struct Source {
    pub text: String,
    /// The instructions of the twins, one routine after another.
    pub twins: Vec<u8>,
    /// The claims of each table of routines in assembly.
    pub claims: Vec<String>,
    names: HashMap<String, String>,
    ranges: HashMap<Vec<u8>, String>,
}

impl Source {
    /// The name of the item that `kind!` makes of `body`. A new one's name starts with `hint`, for a profiler to show.
    fn item(&mut self, hint: &str, kind: &str, body: String) -> String {
        let hint: String =
            hint.chars().map(|c| if c.is_alphanumeric() { c.to_ascii_lowercase() } else { '_' }).collect();
        let words: Vec<_> = hint.split('_').filter(|word| !word.is_empty()).collect();
        let name = format!("{}_{}", words.join("_"), self.names.len());
        let write = |body: &String| {
            self.text += &format!("{kind}!({name}, {body});\n");
            name
        };
        self.names.entry(body).or_insert_with_key(write).clone()
    }

    pub fn routine(&mut self, hint: &str, target: Target, text: &str, subroutines: &Subroutines) -> String {
        // A routine is called through a pointer. Where branch targets are enforced, as on OpenBSD, that must land on
        // this instruction, which the compiler does not add to a naked function. Elsewhere it does nothing.
        let landing = match target {
            Target::Rust => return self.item(hint, "portable", format!("|p, q, out, constants, count| {{\n{text}}}")),
            Target::X86 => "endbr64",
            Target::Aarch64 => "bti c",
        };
        let called =
            ["mul", "sqr"].into_iter().zip(subroutines).filter(|(role, _)| text.contains(&format!("{{{role}}}")));
        let symbols: String = called.map(|(role, name)| format!(", {role} = sym {name}")).collect();
        self.item(hint, "assembly", format!("\"\n{landing}\n{text}\n\"{symbols}"))
    }

    /// The names of a routine on vectors and of its twin. `subroutines` has those of each.
    pub fn with_twin(&mut self, hint: &str, routine: &Routine, subroutines: &[Subroutines; 2]) -> [String; 2] {
        let range = self.ranges.entry(routine.bytes.clone()).or_insert_with(|| {
            self.twins.extend(&routine.bytes);
            format!("{}..{}", self.twins.len() - routine.bytes.len(), self.twins.len())
        });
        let called = subroutines[1].iter().filter(|_| routine.text.contains("call"));
        let twin = format!("{range}, [{}]", called.cloned().collect::<Vec<_>>().join(", "));
        [
            self.routine(hint, Target::X86, &routine.text, &subroutines[0]),
            self.item(&format!("twin {hint}"), "twin", twin),
        ]
    }
}

//! The C under `c/`, as Jinja templates.
//!
//! A statement is a line such as `//% if CHORDS`, which C takes for a comment. A name that was never defined is false
//! in a condition, and an error anywhere else. A value is written as it is, and never read as a template.

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value};
use std::sync::LazyLock;

macro_rules! add_templates {
    ($environment:ident: $($name:literal),*) => {
        $($environment.add_template($name, include_str!(concat!("c/", $name))).expect("a template is valid");)*
    };
}

/// Compiled once, since the planner renders them for every method that it weighs.
static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let syntax = SyntaxConfig::builder().line_statement_prefix("//%").keep_trailing_newline(true).build();
    let mut environment = Environment::empty();
    environment.set_syntax(syntax.expect("the prefix is no other delimiter"));
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.add_function("range", |end: usize| Value::from_iter(0..end));
    add_templates!(environment: "words.c", "carries.c", "products.c", "safegcd.c", "binary.c");
    add_templates!(environment: "montgomery.c", "montgomery_row.c");
    add_templates!(environment: "chain.c", "comb.c", "double_base.c", "on_the_fly.c", "regular.c", "tau.c");
    add_templates!(environment: "scalars.c", "table.c", "points.c", "entry.c", "wipe.c", "lattice.c");
    add_templates!(environment: "jobs/order.c", "jobs/sums.c", "jobs/glv.c", "jobs/sha2.c", "jobs/nonces.c");
    add_templates!(environment: "jobs/ecdsa.c", "jobs/ed25519.c", "jobs/half_size.c", "jobs/x25519.c");
    add_templates!(environment: "jobs/der.c", "jobs/decompress.c", "jobs/entries.c");
    add_templates!(environment: "files/ec.h", "files/ec_test.c", "files/CMakeLists.txt");
    add_templates!(environment: "files/ec_mul.h", "files/source.c", "files/ec_mul_test.c");
    environment
});

pub fn render(name: &str, values: Value) -> String {
    let template = TEMPLATES.get_template(name).expect("there is such a template");
    template.render(values).expect("a template has the values that it needs")
}

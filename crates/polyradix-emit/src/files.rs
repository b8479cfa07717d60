//! The text around the code: the header, the start of the source, and the test.

use crate::group::PrimeSubgroup;
use crate::method::{OPTIMISED_SPARE, UNOPTIMISED_SPARE};
use crate::templates::render;
use crate::unit::TranslationUnit;
use crate::{EmitReport, EmitRequest, answers};
use minijinja::context;

/// A user's text for a C comment. It can neither end the comment, nor open one, nor join lines, nor form a trigraph.
pub fn commented(text: &str) -> String {
    let is_plain = |c: char| (c.is_ascii_graphic() || c == ' ') && !"*?\\".contains(c);
    text.chars().map(|c| if is_plain(c) { c.to_string() } else { format!("<U+{:04X}>", c as u32) }).collect()
}

pub fn header(group: &PrimeSubgroup, request: &EmitRequest, report: &EmitReport) -> String {
    let values = context! {
        function => report.function.as_str(),
        guard => report.function.to_uppercase(),
        PREFIX => request.prefix.to_uppercase(),
        is_constant_time => report.is_constant_time,
        is_fixed => request.fixed_point,
        is_edwards => group.is_edwards(),
        curve => commented(group.curve.name()),
        command => commented(&request.command),
        method => report.method.to_string(),
        target => request.target.name(),
        build => request.target.core().build,
        flash => report.footprint.flash,
        stack => report.footprint.stack,
        instructions => report.instructions,
        version => env!("CARGO_PKG_VERSION"),
        scalar_bytes => group.scalar_bytes(),
        point_bytes => 2 * group.field_bytes(),
        OPTIMISED_SPARE,
        UNOPTIMISED_SPARE,
    };
    render("files/ec_mul.h", values)
}

/// The C file with these entries, which `header` declares, perhaps under the names that `aliases` gives them.
pub fn source(header: &str, aliases: &str, unit: &TranslationUnit, entries: &[&str]) -> String {
    let values = context! {
        header,
        aliases,
        target => unit.device.name(),
        has_assembly => unit.constant("HAS_ASSEMBLY") == 1,
        is_constant_time => unit.constant("SECRET") == 1,
        definitions => unit.text(entries).trim_end(),
    };
    render("files/source.c", values)
}

pub fn test(group: &PrimeSubgroup, request: &EmitRequest, report: &EmitReport) -> String {
    let rows = answers::rows(group, request.fixed_point);
    let values = context! {
        function => report.function.as_str(),
        PREFIX => request.prefix.to_uppercase(),
        is_fixed => request.fixed_point,
        rows => rows.trim_end(),
    };
    render("files/ec_mul_test.c", values)
}

//! The text around the code: the header, the start of the source, and the test.

use crate::group::Group;
use crate::method::{OPTIMISED_SPARE, UNOPTIMISED_SPARE};
use crate::{Report, Request, Target, answers};

/// A user's text for a C comment. It can neither end the comment, nor open one, nor join lines, nor form a trigraph.
fn commented(text: &str) -> String {
    let is_plain = |c: char| (c.is_ascii_graphic() || c == ' ') && !"*?\\".contains(c);
    text.chars().map(|c| if is_plain(c) { c.to_string() } else { format!("<U+{:04X}>", c as u32) }).collect()
}

pub fn header(group: &Group, request: &Request, report: &Report) -> String {
    let Report { function, method, instructions, footprint, .. } = report;
    let kind = if report.is_constant_time {
        "CONSTANT TIME: no branch and no address depends on k. The point is taken to be public.\n * There is no defence against power analysis or faults."
    } else {
        "VARIABLE TIME: this code leaks k through its timing. Never give it a secret."
    };
    let (curve, command, upper) =
        (commented(group.curve.name()), commented(&request.command), request.prefix.to_uppercase());
    let (version, target, guard) = (env!("CARGO_PKG_VERSION"), request.target.name(), function.to_uppercase());
    let (product, point, refusal) = match request.fixed_point {
        true => ("the generator", "", ""),
        false => (
            "point",
            ", const uint8_t *point",
            "\n * Returns -1, and writes zeros, for a point that is not in the generator's group.",
        ),
    };
    let spare = match report.is_constant_time {
        true => format!(
            "\n * Other builds wipe, and so take, up to {OPTIMISED_SPARE} more bytes of stack, or {UNOPTIMISED_SPARE} without optimisation."
        ),
        false => String::new(),
    };
    let identity = if group.is_edwards() { "(0, 1)" } else { "zeros" };
    format!(
        "/* {kind}
 * Nothing here has been audited.
 *
 * Curve:   {curve}
 * Method:  {method}
 * Target:  {target}
 * Flash:   at most {flash} bytes
 * Stack:   at most {stack} bytes, and no other RAM
 * Work:    about {instructions} instructions
 * Command: {command}
 *
 * Made by polyradix {version}. The figures are for arm-none-eabi-gcc 12 with -O2 -mcpu=cortex-m4 -mthumb.{spare}
 */

#ifndef {guard}_H
#define {guard}_H

#include <stdint.h>

#define {upper}EC_SCALAR_BYTES {scalar_bytes}
#define {upper}EC_POINT_BYTES {point_bytes}

#ifdef __cplusplus
extern \"C\" {{
#endif

/* out = k times {product}. A point is x and then y; all numbers are big-endian, and k may be any value of its length.
 * out may overlap an input. Returns 0, or 1 for the identity, which is written as {identity}.{refusal}
 */
int {function}(uint8_t *out, const uint8_t *k{point});

/* In ec_mul_test.c. Returns the number of known answers that came out wrong. */
int {function}_test(void);

#ifdef __cplusplus
}}
#endif

#endif
",
        flash = footprint.flash,
        stack = footprint.stack,
        scalar_bytes = group.scalar_bytes(),
        point_bytes = 2 * group.field_bytes(),
    )
}

/// Holds GCC to the level for which the frames are bounded.
fn without_unrolling(definitions: &str) -> String {
    format!(
        r#"/* Unrolled loops spill secrets into frames that outgrow the wipe, and no macro tells -O3 from -O2. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#pragma GCC push_options
#pragma GCC optimize("O2", "no-unroll-loops", "no-peel-loops")
#define HAS_OWN_OPTIONS
#endif

{definitions}
#ifdef HAS_OWN_OPTIONS
#pragma GCC pop_options
#endif
"#
    )
}

/// `has_assembly` says whether any routine is Thumb-2.
pub fn source(definitions: &str, has_assembly: bool, is_secret: bool) -> String {
    let definitions = if is_secret { without_unrolling(definitions) } else { definitions.into() };
    let assembly = r#"
#if !defined(__GNUC__) || !defined(__thumb2__) || !defined(__ARM_FEATURE_DSP)
#error "this file needs GCC or Clang, and Thumb-2 with UMAAL; --target portable runs anywhere"
#endif

/* Compilers put canaries and hooks even into a naked function, so each routine is assembled whole, in a section of its
 * own. Its holder is never called, and only lends it the core's features, which Clang's link-time optimisation denies
 * to assembly outside a function. Its name is global because that optimisation may move the callers to another object. */
#define HOLDER static __attribute__((used))
#define BEGIN(name) \
    ".pushsection .text." name ",\"ax\",%progbits\n.syntax unified\n.thumb\n.p2align 2\n" \
    ".global " name "\n.hidden " name "\n.type " name ",%function\n.thumb_func\n" name ":\n"
#define END(name) ".size " name ",.-" name "\n.popsection\n"
#define ASSEMBLY __attribute__((visibility("hidden")))
"#;
    format!(
        r#"/* Made by polyradix: see ec_mul.h. A field element is N words, the least significant first. */

#include "ec_mul.h"

/* Inlining would merge frames, and void the bound on the stack. A profiler's hook would save secrets beyond it. */
#ifdef __GNUC__
#define ROUTINE static __attribute__((noinline, no_instrument_function))
#define INLINE static inline __attribute__((always_inline, no_instrument_function, unused))
#else
#define ROUTINE static
#define INLINE static inline
#endif
{}
{definitions}"#,
        if has_assembly { assembly } else { "" }
    )
}

pub fn test(group: &Group, request: &Request, function: &str) -> String {
    let (upper, rows) = (request.prefix.to_uppercase(), answers::rows(group, request.fixed_point));
    let (field, argument) = if request.fixed_point {
        (String::new(), "")
    } else {
        (format!(" point[{upper}EC_POINT_BYTES],"), ", answer->point")
    };
    format!(
        r#"/* Made by polyradix: known answers for {function}.
 * To call {function}_test from your own firmware, define EC_MUL_NO_MAIN. */

#include "ec_mul.h"

static const struct answer {{
    uint8_t k[{upper}EC_SCALAR_BYTES],{field} product[{upper}EC_POINT_BYTES];
    int status;
}} ANSWERS[] = {{
{rows}}};

int {function}_test(void) {{
    int failures = 0;
    for (const struct answer *answer = ANSWERS; answer < ANSWERS + sizeof ANSWERS / sizeof *ANSWERS; answer++) {{
        uint8_t out[{upper}EC_POINT_BYTES];
        for (unsigned i = 0; i < sizeof out; i++) out[i] = (uint8_t)~answer->product[i];
        int is_wrong = {function}(out, answer->k{argument}) != answer->status;
        for (unsigned i = 0; i < sizeof out; i++) is_wrong |= out[i] != answer->product[i];
        failures += is_wrong;
    }}
    return failures;
}}

#ifndef EC_MUL_NO_MAIN
int main(void) {{
    return {function}_test();
}}
#endif
"#
    )
}

impl Target {
    /// As `--target` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::CortexM4 => "cortex-m4",
        }
    }
}

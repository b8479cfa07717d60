//! The files of a design. `sources/` links to the folders of `rtl/`, so that the published crate holds them.

use crate::File;

pub struct Generated {
    pub package: String,
    pub microcode: String,
    pub header: String,
}

macro_rules! sources {
    ($folder:literal: $($name:literal)*) => {
        [$(($name, include_str!(concat!("../sources/", $folder, "/", $name)))),*]
    };
}

/// The files, and the names of those in SystemVerilog, one a line, in the order in which they compile.
pub fn files(generated: Generated, command: &str) -> (Vec<File>, String) {
    let recoder = sources!("recoder": "mbns_pkg.sv" "mbns_controller.sv" "mbns_counter.sv" "mbns_divide_word.sv"
        "mbns_divider.sv" "mbns_divisibility.sv" "mbns_issue.sv" "mbns_memory.sv" "mbns_recoder.sv" "mbns_residue.sv"
        "mbns_select_approx.sv" "mbns_select_min.sv" "mbns_shifter.sv" "mbns_survey.sv");
    let curve = [("ec_pkg.sv", generated.package.as_str()), ("ec_microcode.sv", &generated.microcode)];
    let core = sources!("core": "ec_part.sv" "ec_sum.sv" "ec_times.sv" "ec_row.sv" "ec_multiplier.sv"
        "ec_adder.sv" "ec_registers.sv" "ec_sequencer.sv" "ec_port.sv" "ec_core.sv" "ec_core_axi.sv");
    let hardware = [&recoder[..], &curve, &core].concat();
    let list: String = hardware.iter().map(|(name, _)| format!("{name}\n")).collect();
    let driver = sources!("driver": "ec_driver.h" "ec_driver.c");

    // The command holds a user's text, which must not end its comment, nor in C draw the next line into it.
    let command: String = command.chars().map(|c| if c.is_control() { '?' } else { c }).collect();
    let marked = |(name, text)| File { name, text: format!("// Made by polyradix: `{command}`\n{text}") };
    let header = ("ec_curve.h", generated.header.as_str());
    (hardware.into_iter().chain(driver).chain([header]).map(marked).collect(), list)
}

//! The program of the processor.

mod commands;
mod field;
mod points;
mod recoded;
mod windows;

use crate::assembler::{Assembler, Program};
use crate::datapath::Datapath;
use crate::domain::Domain;

pub fn program(domain: &Domain, datapath: Datapath) -> Program {
    let mut code = Assembler::new(datapath);
    commands::define(&mut code, domain);
    field::define(&mut code, domain);
    points::define(&mut code, domain);
    recoded::define(&mut code, domain);
    windows::define(&mut code, domain);
    code.link()
}

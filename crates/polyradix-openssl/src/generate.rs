//! The functions of provider-keymgmt(7) that make a key.

use crate::abi::{Param, Selection, listed};
use crate::curves::Family;
use crate::host::{Host, guarded};
use crate::key::Key;
use crate::params::given;
use std::ffi::{c_int, c_void};

pub struct Generation {
    /// The curve and the options so far.
    template: Key,
    selection: Selection,
}

pub unsafe extern "C" fn start<const FAMILY: u8>(
    host: &'static Host,
    selection: Selection,
    params: *const Param,
) -> Option<Box<Generation>> {
    let template = guarded(host, || Key::new(host, Family::ALL[usize::from(FAMILY)]))?;
    let mut generation = Box::new(Generation { template, selection });
    // SAFETY: see the crate's contract, here and below.
    (unsafe { set_params(&mut generation, params) } == 1).then_some(generation)
}

pub extern "C" fn set_template(generation: &mut Generation, template: &Key) -> c_int {
    generation.template = template.only(Selection(Selection::DOMAIN));
    1
}

pub unsafe extern "C" fn set_params(Generation { template, .. }: &mut Generation, params: *const Param) -> c_int {
    // SAFETY: as above.
    let params = unsafe { given(params) };
    template.host.status(|| {
        params.clone().filter(|param| param.name == "group").try_for_each(|param| template.set_group(param))?;
        params.filter(|param| param.name != "group").try_for_each(|param| template.set_option(param))
    })
}

pub extern "C" fn settable_params(_: *mut c_void, _: *mut c_void) -> *const Param {
    listed!["group" TEXT, "encoding" TEXT, "point-format" TEXT, "group-check" TEXT, "use-cofactor-flag" INTEGER, "properties" TEXT]
}

pub extern "C" fn generate(
    Generation { template, selection }: &mut Generation,
    _: *const c_void,
    _: *mut c_void,
) -> Option<Box<Key>> {
    guarded(template.host, || {
        let mut key = Box::new(template.clone());
        if key.family == Family::Ec {
            key.curve()?;
        }
        if selection.has_any(Selection::PAIR) {
            key.generate()?;
        }
        Ok(key)
    })
}

pub extern "C" fn clean_up(_: Option<Box<Generation>>) {}

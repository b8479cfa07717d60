//! A built file, and the claims for its routines.

use crate::claim::{BackEnd, Table};
use crate::{Listing, Result, firmware};
use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

pub struct Built {
    /// There is at least one.
    pub tables: Vec<Table>,
    pub file: PathBuf,
    /// What the names of its routines start with.
    module: &'static str,
}

impl Built {
    /// From `--kernels`, the build script's `claims.json` and a program with the kernels; or from `--TARGET`, an emitted
    /// `ec_mul.c` and a program that was linked from it.
    pub fn read(kind: &str, claims: &str, file: &str) -> Result<Self> {
        let text = fs::read_to_string(claims).map_err(|error| format!("cannot read {claims}: {error}"))?;
        let firmware = |back_end| (firmware::table(back_end, &text).map(|table| vec![table]), "");
        let (tables, module) = match kind {
            "--kernels" => {
                (serde_json::from_str(&text).map_err(|error| error.to_string()), "polyradix_kernels::generated::")
            }
            "--cortex-m4" => firmware(BackEnd::CortexM4),
            "--cortex-m0" => firmware(BackEnd::CortexM0),
            "--rv32im" => firmware(BackEnd::Rv32),
            _ => return Err(format!("there is no option {kind}")),
        };
        let tables: Vec<Table> = tables.map_err(|cause| format!("{claims}: {cause}"))?;
        if tables.is_empty() || tables.iter().any(|table| table.routines.is_empty()) {
            return Err(format!("{claims} has no routines in assembly"));
        }
        Ok(Self { tables, file: file.into(), module })
    }

    /// The instructions of the routines whose symbols are `wanted`.
    pub fn listing(&self, wanted: impl Fn(&str) -> bool) -> Result<Listing> {
        let symbols = self
            .tables
            .iter()
            .flat_map(|table| table.routines.iter().map(|routine| &routine.symbol).chain(&table.subroutines));
        let symbols: HashSet<&str> = symbols.map(String::as_str).filter(|symbol| wanted(symbol)).collect();
        Listing::read(self.tables[0].back_end.architecture(), &self.file, self.module, |symbol| {
            symbols.contains(symbol)
        })
    }
}

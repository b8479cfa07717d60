//! Finds the binary fields' routines in a linked program.

use super::{Code, Constants, Operation};
use crate::Result;
use crate::listing::{self, Architecture, Listing, Symbol, output_of};
use std::fs;
use std::path::{Path, PathBuf};

/// The compiler's copies of one generic function. Their symbol does not say which field each is for.
pub struct Instances {
    pub kernel: &'static str,
    pub operation: Operation,
    pub symbol: String,
    pub addresses: Vec<u64>,
}

pub struct Program {
    pub file: PathBuf,
    pub instances: Vec<Instances>,
    architecture: Architecture,
    listing: Listing,
    constants: Constants,
}

impl Constants {
    /// The section `.rodata`, which nothing writes or relocates.
    pub fn read(architecture: Architecture, file: &Path) -> Result<Self> {
        let headers = output_of(architecture.tool("objdump").args(["--section-headers", "--wide"]).arg(file))?;
        let content = fs::read(file).map_err(|error| format!("cannot read {}: {error}", file.display()))?;
        let section = |line: &str| {
            let [_, ".rodata", size, address, _, offset, ..] = line.split_whitespace().collect::<Vec<_>>()[..] else {
                return None;
            };
            let [size, address, offset] = [size, address, offset].map(|hex| usize::from_str_radix(hex, 16).ok());
            Some(Self { address: address? as u64, bytes: content.get(offset?..)?.get(..size?)?.into() })
        };
        Ok(headers.lines().filter(|line| line.contains("READONLY")).find_map(section).unwrap_or_default())
    }
}

impl Program {
    pub fn read(architecture: &str, file: &str) -> Result<Self> {
        let (architecture, kernels): (_, &[_]) = match architecture {
            "x86-64" => {
                (Architecture::X86, &[("PCLMULQDQ", "x86::operations::{{closure}}"), ("VPCLMULQDQ", "x86::operations")])
            }
            "aarch64" => (Architecture::Aarch64, &[("PMULL", "aarch64::operations::{{closure}}")]),
            _ => return Err(format!("binary fields are proved on x86-64 and aarch64, not on {architecture}")),
        };
        let file = PathBuf::from(file);
        let symbols = listing::symbols(architecture, &file, "polyradix_kernels::binary::")?;
        let (mut instances, mut wanted) = (Vec::new(), Vec::new());
        for &(kernel, module) in kernels {
            for (operation, name) in Operation::ALL {
                let symbol = format!("{module}::{name}");
                let mut addresses = Vec::new();
                for copy in symbols.iter().filter(|copy| copy.name == symbol) {
                    addresses.push(copy.addresses.start);
                    wanted.push(Symbol { name: wanted.len().to_string(), addresses: copy.addresses.clone() });
                }
                instances.push(Instances { kernel, operation, symbol, addresses });
            }
        }
        if wanted.is_empty() {
            return Err(format!("{} has no symbols of the binary fields", file.display()));
        }
        let (listing, constants) = (Listing::of(architecture, &file, &wanted)?, Constants::read(architecture, &file)?);
        Ok(Self { file, instances, architecture, listing, constants })
    }

    pub fn code(&self, address: u64) -> Code<'_> {
        let instructions = self.listing.functions.get(&address).map_or(&[][..], Vec::as_slice);
        Code { architecture: self.architecture, instructions, constants: &self.constants }
    }
}

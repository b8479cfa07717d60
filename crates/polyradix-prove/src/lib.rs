//! Proves generated machine code equal to its formulas. `docs/proofs.md` gives the method.
//!
//! A [`Listing`] is what `objdump` reads in a built file, and a [`Claim`] says what one routine there should compute. The
//! [`machine`] runs the instructions on symbols, which checks their branches, addresses and calling convention and leaves a
//! [`circuit`] of operations on words. The prover gives each of those its meaning in the integers, and shows that the results
//! lie in their ranges and are congruent to the formula. The [`binary`] fields have a machine and a proof of their own.

#![forbid(unsafe_code)]

pub mod binary;
mod built;
pub mod circuit;
pub mod claim;
mod firmware;
pub mod listing;
pub mod machine;
mod prover;

pub use built::Built;
pub use claim::Claim;
pub use listing::Listing;

/// The error says why something is not proved.
pub type Result<T> = std::result::Result<T, String>;

/// Proves a claim, and returns the addresses of the subroutines that the proof ran through.
pub fn prove(listing: &Listing, claim: Claim) -> Result<Vec<u64>> {
    let run = machine::run(listing, claim)?;
    let mut proved = Vec::new();
    for lane in 0..claim.lanes() {
        let goal = run.goal(claim, lane)?;
        if !proved.contains(&goal) {
            prover::prove(claim, &goal)?;
            proved.push(goal);
        }
    }
    Ok(run.called)
}

//! The caller's generator: a callable that takes a count and returns so many bytes, as `secrets.token_bytes` does.

use crate::arguments::SecretBytes;
use crate::errors::{Error, OrRaise};
use pyo3::prelude::*;

type Source<'s> = &'s mut dyn FnMut(&mut [u8]) -> Result<(), polyradix::Error>;

fn fill(random: &Bound<'_, PyAny>, bytes: &mut [u8]) -> PyResult<()> {
    let SecretBytes(drawn) = random.call1((bytes.len(),))?.extract()?;
    if drawn.len() != bytes.len() {
        return Err(Error::new_err(format!("random was asked for {} bytes, and gave {}", bytes.len(), drawn.len())));
    }
    bytes.copy_from_slice(&drawn);
    Ok(())
}

/// What `draw` makes of the generator. An exception that the generator raises is passed on as it is.
pub fn drawn<R>(random: &Bound<'_, PyAny>, draw: impl FnOnce(Source) -> Result<R, polyradix::Error>) -> PyResult<R> {
    let mut raised = None;
    let result = draw(&mut |bytes| {
        fill(random, bytes).map_err(|error| {
            raised = Some(error);
            polyradix::Error::Random("it raised an exception".into())
        })
    });
    raised.map_or_else(|| result.or_raise(), Err)
}

/// 32 bytes, if there is a generator. Work on other threads takes these, since only the calling thread may run Python code.
pub fn seed(random: Option<&Bound<'_, PyAny>>) -> PyResult<Option<[u8; 32]>> {
    let mut bytes = [0; 32];
    random.map(|random| fill(random, &mut bytes).map(|()| bytes)).transpose()
}

/// A source that gives these seeds in turn, to a call that asks for 32 bytes that many times.
pub fn replay(seeds: impl IntoIterator<Item = [u8; 32]>) -> impl FnMut(&mut [u8]) -> Result<(), polyradix::Error> {
    let mut seeds = seeds.into_iter();
    move |bytes| {
        bytes.copy_from_slice(&seeds.next().expect("a seed was drawn for each call"));
        Ok(())
    }
}

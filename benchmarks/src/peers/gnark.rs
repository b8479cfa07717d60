//! gnark-crypto's sums, in a Go program that holds its terms and sums them whenever it is sent a byte.

use super::{Sum, reversed};
use polyradix::{Points, Scalars};
use std::cell::RefCell;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

/// The points are uncompressed, and the scalars little-endian.
fn sum(group: &str, points: &[u8], scalars: &[u8]) -> Sum {
    let (program, count) =
        (std::env::var_os("GNARK").expect("this section runs through scripts/bench"), scalars.len() / 32);
    let mut command = Command::new(program);
    // It ends when its input is closed.
    #[allow(clippy::zombie_processes)]
    let child = command.args([group, &count.to_string()]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.unwrap(), child.stdout.unwrap());
    input.write_all(&[points, scalars].concat()).unwrap();
    // It says when it has loaded them.
    output.read_exact(&mut [0]).unwrap();
    let (pipes, width) = (RefCell::new((input, output)), points.len() / count);
    Box::new(move || {
        let ((input, output), mut sum) = (&mut *pipes.borrow_mut(), vec![0; width]);
        input.write_all(&[0]).and_then(|()| output.read_exact(&mut sum)).unwrap();
        sum
    })
}

pub fn g2_sum(curve: &str, points: &[u8], scalars: &[u8]) -> Sum {
    sum(&format!("{curve} G2"), points, scalars)
}

pub fn g1_sum(points: &Points, scalars: &Scalars) -> Sum {
    sum(points.curve().name(), points.as_bytes(), &reversed(scalars).flatten().collect::<Vec<_>>())
}

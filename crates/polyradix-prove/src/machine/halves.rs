//! The instructions of AVX2 on the 32-bit halves of lanes. A half is a node of which only the low 32 bits count.

use super::state::State;
use super::vectors::read;
use super::{number, shift_count, unknown};
use crate::Result;
use crate::circuit::{Builder, Node, Op, ZERO};

const LOW: u64 = 0xffff_ffff;

fn halves(b: &mut Builder, word: Node) -> [Node; 2] {
    match b.circuit.ops[word] {
        Op::Pair { low, high } => [low, high],
        Op::Constant(word) => [word & LOW, word >> 32].map(|half| b.constant(half)),
        Op::Input(_) => [false, true].map(|high| b.push(Op::Half { a: word, high })),
        Op::ShiftLeft(high, 32) => [ZERO, high],
        _ => [word, b.shift_right(word, 32, false)],
    }
}

fn read_halves(s: &mut State, operand: &str, lanes: usize) -> Result<Vec<Node>> {
    Ok(read(s, operand, lanes)?.into_iter().flat_map(|word| halves(&mut s.builder, word)).collect())
}

fn constant(b: &Builder, half: Node) -> Option<i32> {
    if let Op::Constant(word) = b.circuit.ops[half] { Some(word as i32) } else { None }
}

/// A half as a whole word, with its sign.
fn extended(b: &mut Builder, half: Node) -> Node {
    match constant(b, half) {
        Some(value) => b.constant(i64::from(value).cast_unsigned()),
        None => b.push(Op::Half { a: half, high: false }),
    }
}

/// One half of the result, from that half of each source.
fn half_by_half(b: &mut Builder, mnemonic: &str, x: Node, y: Node) -> Result<Node> {
    Ok(match (mnemonic, constant(b, y)) {
        ("vpaddd", Some(0)) => x,
        ("vpaddd", _) => b.add(x, y),
        ("vpsubd", _) => b.sub(x, y),
        ("vpand" | "vpsignd", Some(0)) => ZERO,
        ("vpand", _) => b.push(Op::And(x, y)),
        ("vpsignd", Some(1..)) => x,
        ("vpsignd", Some(..0)) => b.sub(ZERO, x),
        ("vpslld" | "vpsllvd", Some(bits @ 1..32)) => b.push(Op::ShiftLeft(x, bits as u32)),
        ("vpsrad" | "vpsravd", Some(bits @ 1..32)) => {
            let x = extended(b, x);
            b.shift_right(x, bits as u32, true)
        }
        _ => return unknown(),
    })
}

pub fn compute(s: &mut State, mnemonic: &str, lanes: usize, sources: &[&str]) -> Result<Vec<Node>> {
    let [first, second, ref rest @ ..] = *sources else { return unknown() };
    let (x, each) = (read_halves(s, first, lanes)?, 0..2 * lanes);
    let result: Vec<_> = match (mnemonic, rest) {
        ("vpshufd", []) => {
            let order = number(second)? as usize;
            each.map(|i| x[i & !3 | order >> (2 * (i % 4)) & 3]).collect()
        }
        ("vpblendd", &[choice]) => {
            let (y, choice) = (read_halves(s, second, lanes)?, number(choice)?);
            each.map(|i| if choice >> i & 1 == 1 { y[i] } else { x[i] }).collect()
        }
        ("vpmuldq" | "vpmuludq", []) => {
            let (y, b) = (read_halves(s, second, lanes)?, &mut s.builder);
            let low = b.constant(LOW);
            let product = |i: usize| {
                let [x, y] = [x[i], y[i]]
                    .map(|half| if mnemonic == "vpmuldq" { extended(b, half) } else { b.push(Op::And(half, low)) });
                b.product(x, y, false)
            };
            return Ok(each.step_by(2).map(product).collect());
        }
        (_, []) => {
            let y = match mnemonic {
                "vpslld" | "vpsrad" => vec![s.builder.constant(shift_count(second, 32)?.into()); 2 * lanes],
                _ => read_halves(s, second, lanes)?,
            };
            each.map(|i| half_by_half(&mut s.builder, mnemonic, x[i], y[i])).collect::<Result<_>>()?
        }
        _ => return unknown(),
    };
    Ok(result.chunks(2).map(|pair| s.builder.push(Op::Pair { low: pair[0], high: pair[1] })).collect())
}

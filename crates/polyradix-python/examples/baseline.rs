//! The Rust side of `benchmarks/python`, which drives it through a pipe so that the rounds of both interleave.
//!
//! The argument names a curve. A line `row K P` adds a row. Any other line is `CALL START COUNT THREADS`: the answer
//! is the seconds that the call took on those rows, and the sum of its results.

use polyradix::{Curve, Error, Point, Scalar, SecretScalar};
use std::time::Instant;

#[derive(Default)]
struct Rows {
    pairs: Vec<(Point, Scalar)>,
    on_generator: Vec<(Point, Scalar)>,
    secrets: Vec<SecretScalar>,
}

fn run(curve: &Curve, rows: &Rows, call: &str, [start, count, threads]: [usize; 3]) -> Result<Vec<Point>, Error> {
    let (range, pairs) = (start..start + count, &rows.pairs);
    let batch = |rows| curve.multiplier(&Default::default(), None)?.with_threads(threads).mul_batch_vartime(rows);
    match call {
        "k*P" => Ok(range.map(|i| pairs[i].0.mul(&rows.secrets[i])).collect()),
        "k*G" => Ok(range.map(|i| rows.on_generator[i].0.mul(&rows.secrets[i])).collect()),
        "P.mul_vartime(k)" => Ok(pairs[range].iter().map(|(p, k)| p.mul_vartime(k)).collect()),
        "G.mul_vartime(k)" => Ok(rows.on_generator[range].iter().map(|(g, k)| g.mul_vartime(k)).collect()),
        "P+G" => range.map(|i| pairs[i].0.add_vartime(&rows.on_generator[i].0)).collect(),
        "k·P" => batch(&pairs[range]),
        "k·G" => batch(&rows.on_generator[range]),
        _ => panic!("unknown call {call}"),
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let curve = Curve::named(&std::env::args().nth(1).ok_or("name a curve")?)?;
    let mut rows = Rows::default();
    for line in std::io::stdin().lines() {
        match line?.split(' ').collect::<Vec<_>>()[..] {
            ["row", k, p] => {
                let k: Scalar = k.parse()?;
                rows.secrets.push(SecretScalar::from_be_bytes(&k.to_be_bytes())?);
                rows.on_generator.push((curve.generator()?, k.clone()));
                rows.pairs.push((curve.parse_point(p)?, k));
            }
            [call, start, count, threads] => {
                let numbers = [start.parse()?, count.parse()?, threads.parse()?];
                let begin = Instant::now();
                let results = run(&curve, &rows, call, numbers)?;
                let seconds = begin.elapsed().as_secs_f64();
                println!("{seconds} {}", curve.sum_vartime(&results, &vec![1.into(); results.len()], 1)?);
            }
            _ => return Err("a line has three or four words".into()),
        }
    }
    Ok(())
}

//! PARI/GP as an oracle.

use polyradix::{Curve, Point, Scalar};
use serde_json::Value;
use std::io::Write;
use std::process::{Command, Stdio};

/// Feeds `input` to a program and returns what it prints.
pub fn pipe(program: &str, arguments: &[&str], input: &[u8]) -> Vec<u8> {
    let child = Command::new(program)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn();
    let mut child = child.unwrap_or_else(|e| panic!("{program} is needed; scripts/test installs it: {e}"));
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input).unwrap());
        child.wait_with_output().unwrap()
    });
    assert!(output.status.success() && !output.stdout.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Defines the curve E, `enter(x, y)`, and `show(P)`, which prints a point as the library reads it.
fn prelude(curve: &Curve) -> String {
    let entry: Value = curve.to_json().parse().unwrap();
    let text = |pointer| entry.pointer(pointer).unwrap().as_str().unwrap();
    let prime = || format!("el(n) = Mod(n, {});\nint(c) = lift(c);", text("/field/p"));
    let weierstrass = |coefficients: String| {
        format!("E = ellinit({coefficients});\nenter(a, b) = [el(a), el(b)];\nleave(P) = if(#P == 1, [oo, oo], P);")
    };
    let (field, curve) = match text("/form") {
        "binary-weierstrass" => (
            format!(
                "t = ffgen(Mod(1, 2) * Pol(binary({})));\nel(n) = subst(Pol(binary(n)), x, t) + 0 * t;\nint(c) = subst(c.pol, x, 2);",
                text("/field/polynomial")
            ),
            weierstrass(format!("[1, el({}), 0, 0, el({})]", text("/a"), text("/b"))),
        ),
        // Through the Montgomery curve, for a complete Edwards curve.
        "twisted-edwards" => (
            prime(),
            format!(
                "A = el({0} + {1}) / 2; s = el({0} - {1}) / 4; E = ellinit([0, A, 0, s^2, 0]);\n\
                 enter(a, b) = my(u = s * (1 + b) / (1 - b)); [u, if(a, u / a, u)];\n\
                 leave(P) = if(#P == 1, [0, 1], [if(P[2], P[1] / P[2], 0), (P[1] - s) / (P[1] + s)]);",
                text("/a"),
                text("/d")
            ),
        ),
        _ => (prime(), weierstrass(format!("[el({}), el({})]", text("/a"), text("/b")))),
    };
    let show = r#"show(P) = print(strjoin([if(type(c) == "t_INFINITY", "infinity", int(c)) | c <- leave(P)], ","));"#;
    format!("{field}\n{curve}\n{show}\n")
}

/// The points that these GP expressions give on the curve `E`.
pub fn evaluate(curve: &Curve, expressions: &[String]) -> Vec<Point> {
    let script: String = expressions.iter().map(|expression| format!("show({expression});\n")).collect();
    let output =
        String::from_utf8(pipe("gp", &["-q", "-f", "-s", "256M"], (prelude(curve) + &script).as_bytes())).unwrap();
    assert_eq!(output.lines().count(), expressions.len());
    output.lines().map(|line| curve.parse_point(line).unwrap()).collect()
}

/// Each scalar times P.
pub fn products(p: &Point, scalars: &[Scalar]) -> Vec<Point> {
    let point = if p.is_identity() { "[0]".into() } else { format!("enter({p})") };
    evaluate(p.curve(), &scalars.iter().map(|k| format!("ellmul(E, {point}, {k})")).collect::<Vec<_>>())
}

//! `chain`: its costs, and its code run on a real curve in each language.

use crate::{json, succeed};
use std::process::Command;

#[test]
fn it_beats_addchain_and_wnaf_without_tripling() {
    for (k, rival) in [
        ("0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551", 2120.0),
        ("0xa9fb57dba1eea9bc3e660a909d838d718c397aa3b561a6f7901e0e82974856a7", 2368.0),
        ("0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed", 2065.0),
        ("0x396c8c005555e1568c00aaab0000aaab", 1134.5),
    ] {
        let recipe = json(&format!("chain {k} --model jacobian-3 --sqr 0.7 --ops double,add"));
        let count = |name: &str| recipe["operations"][name].as_f64().unwrap_or(0.0);
        assert!(
            recipe["operations"]
                .as_object()
                .unwrap()
                .keys()
                .all(|name| ["double", "add", "sub", "negate"].contains(&name.as_str()))
        );
        assert_eq!(recipe["cost"], 6.5 * count("double") + 14.5 * (count("add") + count("sub")));
        assert!(recipe["cost"].as_f64().unwrap() < rival, "{recipe}");
    }
}

#[test]
fn it_keeps_to_its_temporaries() {
    let costs = [0, 1, 3].map(|limit| {
        let recipe = json(&format!("chain 0x9e3779b97f4a7c15f39cc060 --ops double=1,add=2 --max-points {limit}"));
        let stored = recipe["steps"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|step| step.as_str().unwrap().strip_prefix('p')?.split(' ').next());
        assert!(stored.collect::<std::collections::HashSet<_>>().len() <= limit);
        recipe["cost"].as_f64().unwrap()
    });
    assert!(costs[0] >= costs[1] && costs[1] > costs[2], "{costs:?}");
}

/// Each driver has the Edwards curve x² + y² = 1 + 3x²y² over GF(2^31 − 1), whose law is complete, and prints k·P.
const CURVE: &str = r#"{"form": "twisted-edwards", "field": {"p": 2147483647}, "a": 1, "d": 3}"#;

const PYTHON: &str = "
class Ops:
    def add(self, a, b, m=2**31 - 1):
        t = 3 * a[0] * b[0] * a[1] * b[1]
        return (a[0] * b[1] + a[1] * b[0]) * pow(1 + t, -1, m) % m, (a[1] * b[1] - a[0] * b[0]) * pow(1 - t, -1, m) % m
    def negate(self, a): return -a[0] % (2**31 - 1), a[1]
    def sub(self, a, b): return self.add(a, self.negate(b))
    def double(self, a): return self.add(a, a)
    def double_add(self, a, b): return self.add(self.double(a), b)
    def triple(self, a): return self.double_add(a, a)
    def quintuple(self, a): return self.double_add(a, self.triple(a))
    def septuple(self, a): return self.double_add(a, self.quintuple(a))
CODE
print('0x%08x,0x%08x' % multiply((POINT), Ops()))
";

const C: &str = r#"
#include <stdio.h>
typedef struct { long long x, y; } point;
static const long long M = 2147483647;
static long long over(long long a, long long b) {
    for (long long e = M - 2; e; e /= 2, b = b * b % M) if (e & 1) a = a * b % M;
    return (a + M) % M;
}
point add(point a, point b) {
    long long xx = a.x * b.x % M, yy = a.y * b.y % M, t = xx * yy % M * 3 % M;
    return (point){over((a.x * b.y + a.y * b.x) % M, 1 + t), over(yy - xx, 1 - t)};
}
point negate(point a) { return (point){(M - a.x) % M, a.y}; }
point sub(point a, point b) { return add(a, negate(b)); }
point dbl(point a) { return add(a, a); }
point double_add(point a, point b) { return add(dbl(a), b); }
point triple(point a) { return double_add(a, a); }
point quintuple(point a) { return double_add(a, triple(a)); }
point septuple(point a) { return double_add(a, quintuple(a)); }
CODE
int main(void) {
    point q = multiply((point){POINT}, &(struct point_ops){MEMBERS});
    printf("0x%08llx,0x%08llx\n", q.x, q.y);
}
"#;

const RUST: &str = r#"
pub struct P(i128, i128);
const M: i128 = 2147483647;
fn over(a: i128, b: i128) -> i128 {
    (0..31).fold((a % M, b % M), |(a, b), i| (if (M - 2) >> i & 1 == 1 { a * b % M } else { a }, b * b % M)).0.rem_euclid(M)
}
pub fn add(a: &P, b: &P) -> P {
    let t = a.0 * b.0 * a.1 * b.1 % M * 3;
    P(over(a.0 * b.1 + a.1 * b.0, 1 + t), over(a.1 * b.1 - a.0 * b.0, 1 - t))
}
pub fn negate(a: &P) -> P { P((M - a.0) % M, a.1) }
pub fn sub(a: &P, b: &P) -> P { add(a, &negate(b)) }
pub fn double(a: &P) -> P { add(a, a) }
pub fn double_add(a: &P, b: &P) -> P { add(&double(a), b) }
pub fn triple(a: &P) -> P { double_add(a, a) }
pub fn quintuple(a: &P) -> P { double_add(a, &triple(a)) }
pub fn septuple(a: &P) -> P { double_add(a, &quintuple(a)) }
CODE
impl Ops for () { type Point = P; MEMBERS }
fn main() {
    let q = multiply(P(POINT), &());
    println!("{:#010x},{:#010x}", q.0, q.1);
}
"#;

/// The driver's side of each operation that the code declares.
fn members(code: &str) -> String {
    let member = |line: &str| match (line.strip_prefix("    point (*"), line.strip_prefix("    fn ")) {
        (Some(rest), _) => Some(format!("{},", rest.split(')').next()?)),
        (_, Some(rest)) => Some(format!(
            "fn {} {{ {}(a{}) }}",
            rest.strip_suffix(';')?,
            rest.split('(').next()?,
            if rest.contains("b:") { ", b" } else { "" }
        )),
        _ => None,
    };
    code.lines().filter_map(member).collect()
}

#[test]
fn emitted_code_computes_the_product() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("curve.json"), CURVE).unwrap();
    let mul = format!("mul --curve {} --format csv", folder.path().join("curve.json").display());
    let decoded = (2..99)
        .map(|y| crate::run(&format!("{mul} 1 --point {y:02x}000000"), ""))
        .find(|output| output.status.success());
    let point = String::from_utf8(decoded.unwrap().stdout).unwrap().lines().nth(1).unwrap().to_string();
    let mut used = String::new();
    for (k, options) in [
        ("0", ""),
        ("1", ""),
        ("-1", ""),
        ("7", "--ops double,add"),
        ("-0x396c8c005555e1568c00aaab0000aaab", "--ops double,add"),
        ("0x9e3779b97f4a7c15f39c", "--model edwards --max-points 2"),
        ("-0xd1b54a32d192ed03", "--ops double=7,triple=11,quintuple=16,septuple=19,add=15,double_add=20"),
    ] {
        let expected = succeed(&format!("{mul} {k} --point {point}"), "");
        for (language, driver, file, build) in [
            ("python", PYTHON, "main.py", "python3 main.py"),
            ("c", C, "main.c", "cc -std=c99 -pedantic -Wall -Wextra -Werror main.c -o main && ./main"),
            ("rust", RUST, "main.rs", "rustc -D warnings main.rs && ./main"),
        ] {
            let code = succeed(&format!("chain {k} {options} --emit {language}"), "");
            assert!(code.contains("Exceptional inputs"));
            let source = driver.replace("POINT", &point).replace("MEMBERS", &members(&code)).replace("CODE", &code);
            std::fs::write(folder.path().join(file), source).unwrap();
            let output = Command::new("sh").args(["-c", build]).current_dir(&folder).output().unwrap();
            assert_eq!(format!("x,y\n{}", String::from_utf8_lossy(&output.stdout)), expected, "{code}\n{output:?}");
            used += &code;
        }
    }
    assert!(
        ["triple", "quintuple", "septuple", "double_add", "sub", "negate"]
            .iter()
            .all(|name| used.contains(&format!("ops.{name}(")))
    );
}

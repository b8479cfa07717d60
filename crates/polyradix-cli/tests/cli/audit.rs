//! `verify --batch`.

use crate::BINARY;
use crate::desk::Desk;
use base64ct::{Base64UrlUnpadded, Encoding};
use polyradix::{Curve, Scheme, SecretKey};

const KINDS: [(&str, &str); 6] = [
    ("P-256", "ES256"),
    ("P-384", "ES384"),
    ("Ed25519", "EdDSA"),
    ("secp256k1", "ES256K"),
    ("secp256k1", "BIP340"),
    ("Ed448", "EdDSA"),
];

struct Log {
    desk: Desk,
    keys: [SecretKey; 6],
}

impl Log {
    /// Writes the set `keys`, in which key number i has the kid `k` and i.
    fn new() -> Self {
        let (desk, keys) =
            (Desk::new(), KINDS.map(|(name, _)| SecretKey::generate(&Curve::named(name).unwrap()).unwrap()));
        let members = keys.iter().enumerate().map(|(i, key)| key.public_key().to_jwk(Some(&format!("k{i}"))).unwrap());
        let members = members.collect::<Vec<_>>().join(",");
        desk.write("keys", format!(r#"{{"keys": [{{"kty": "RSA", "kid": "rsa"}}, {members}]}}"#));
        Self { desk, keys }
    }

    fn signature(&self, key: usize, message: &str) -> String {
        let scheme = Scheme::default().with_algorithm(KINDS[key].1.parse().unwrap());
        hex::encode(self.keys[key].sign(message.as_bytes(), &scheme).unwrap())
    }

    fn row(&self, key: usize, message: &str) -> String {
        format!("k{key},{},{message},{}\n", KINDS[key].1, self.signature(key, message))
    }

    /// The exit status, and the rows printed.
    fn check(&self, options: &str, file: impl AsRef<[u8]>) -> (i32, Vec<[String; 3]>) {
        self.desk.write("rows", file);
        let output = self.desk.run(BINARY, &format!("verify --batch rows {options}"));
        assert!(output.stdout.starts_with(b"line,verdict,reason\n"), "{output:?}");
        (
            output.status.code().unwrap(),
            csv::Reader::from_reader(&output.stdout[..]).deserialize().map(Result::unwrap).collect(),
        )
    }

    fn verdicts(&self, options: &str, file: impl AsRef<[u8]>) -> (i32, String) {
        let (status, rows) = self.check(options, file);
        (status, rows.iter().map(|[line, verdict, _]| format!("{line} {verdict}")).collect::<Vec<_>>().join(", "))
    }
}

const HEADER: &str = "kid,algorithm,message,signature\n";

#[test]
fn each_planted_row_of_a_long_mixed_file_is_found_by_its_line() {
    let log = Log::new();
    let good: Vec<_> = (0..60).map(|i| log.row(i % 6, &format!("token {i}"))).collect();
    let mut rows: Vec<_> = good.iter().cycle().take(20_000).cloned().collect();
    let mut planted: Vec<_> =
        (0..12).map(|i| (good[i].replace("token", "forged"), "invalid", "does not match")).collect();
    planted.extend([
        (good[0].replace("k0", "rsa"), "malformed", "type 'RSA'"),
        (good[0].replace("k0", "=1+1"), "malformed", "no key has the kid '=1+1'"),
        (good[0].replace("k0", ""), "malformed", "name one by its kid"),
        (good[0].replace("ES256", "ES384"), "malformed", "needs a key on P-384"),
        (good[0].replace("ES256", "none"), "malformed", "unknown algorithm"),
        (good[0].replace('\n', "zz\n"), "malformed", "hex"),
        (good[2].replace('\n', "00\n"), "malformed", "64 bytes"),
        (good[0].replace('\n', ",more\n"), "malformed", "5 cells"),
        ("k0,ES256\n".into(), "malformed", "missing"),
        (good[0].replace("token", &"x".repeat(70_000)), "malformed", "64 KiB"),
        (good[0].replace("token 0", &format!("\"{}\"", "x,".repeat(400_000))), "malformed", "64 KiB"),
    ]);
    let place = |i: usize| 19_999 - 863 * i;
    planted.iter().enumerate().for_each(|(i, (row, ..))| rows[place(i)] = row.clone());
    for threads in [1, 3] {
        let (status, found) = log.check(&format!("--key keys --threads {threads}"), [HEADER, &rows.concat()].concat());
        assert!(status == 2 && found.iter().map(|row| row[0].parse::<usize>().unwrap()).eq(2..20_002));
        assert_eq!(found.iter().filter(|row| row[1..] != ["valid", ""]).count(), planted.len());
        for (i, (_, verdict, reason)) in planted.iter().enumerate() {
            let row = &found[place(i)];
            assert!(
                row[1] == *verdict && row[2].contains(reason) && row[2].starts_with(char::is_alphabetic),
                "{row:?}"
            );
        }
    }
}

#[test]
fn a_file_as_people_save_it_gives_the_same_verdicts() {
    let log = Log::new();
    let clean = [HEADER, &log.row(0, "pay 10"), &log.row(2, "zahl 10 €"), &log.row(2, "")].concat();
    let utf16 = format!("\u{feff}{}", clean.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace(',', ";").replace("signature", "Signature"),
        clean.replace(',', ", "),
        clean.replace('\n', ",note\n"),
        format!("\u{feff}{}", clean.trim_end()),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(log.verdicts("--key keys", file), (0, "2 valid, 3 valid, 4 valid".into()));
    }
    assert_eq!(log.verdicts("--key keys", format!("Log\n\n{clean}")), (0, "4 valid, 5 valid, 6 valid".into()));
}

#[test]
fn a_message_is_taken_byte_for_byte() {
    let log = Log::new();
    let row = |signed: &str, shown: &str| format!("k0,ES256,\"{shown}\",{}\r\n", log.signature(0, signed));
    let pairs =
        [(" a ", " a "), ("a", "a "), ("a\nb\r\nc\rd", "a\nb\r\nc\rd"), ("a\nb", "a\r\nb"), ("\"a\"", "\"\"a\"\"")];
    let file = HEADER.to_string() + &pairs.map(|(signed, shown)| row(signed, shown)).concat();
    assert_eq!(log.verdicts("--key keys", file), (1, "2 valid, 3 invalid, 4 valid, 8 invalid, 10 valid".into()));
    let latin = [HEADER.as_bytes(), b"k0,ES256,\xe9,", log.signature(0, "é").as_bytes()].concat();
    assert!(log.check("--key keys", latin).1[0][2].contains("not UTF-8"));
}

#[test]
fn keys_may_be_points_and_messages_hex_or_digests() {
    let log = Log::new();
    let (point, signature) =
        (|key: usize| log.keys[key].public_key().point().clone(), |key| log.signature(key, "pay 10"));
    let digest = hex::encode(log.desk.openssl("dgst -sha256 -binary message"));
    let keys =
        [point(0).to_compressed_bytes().unwrap(), point(4).x().unwrap(), point(5).to_bytes().unwrap()].map(hex::encode);
    let mixed =
        [0, 4, 5].iter().zip(&keys).map(|(&i, key)| format!("{key},{},706179203130,{}\n", KINDS[i].1, signature(i)));
    let file = "key,algorithm,message_hex,signature\n".to_string() + &mixed.collect::<String>();
    assert_eq!(log.verdicts("", file), (0, "2 valid, 3 valid, 4 valid".into()));
    let file = format!("signature,digest,key\n{},{digest},{}\n{0},{digest},04\n", signature(0), keys[0]);
    assert_eq!(log.verdicts("--curve P-256", file), (2, "2 valid, 3 malformed".into()));
    log.desk.write("public", log.keys[0].public_key().to_pem().unwrap());
    assert_eq!(
        log.verdicts("--key public", format!("signature,digest\n{},{digest}", signature(0))),
        (0, "2 valid".into())
    );
}

#[test]
fn the_status_is_0_only_if_every_row_was_checked() {
    let log = Log::new();
    let (good, bad) = (log.row(0, "a"), log.row(0, "a").replace(",a,", ",b,"));
    let noted = |row: &str, note: &str| row.replace('\n', &format!(",{note}\n"));
    let swallowed = [noted(HEADER, "note"), noted(&good, "\"5 inches"), noted(&bad, "3\"")].concat();
    assert_eq!(log.verdicts("--key keys", swallowed), (2, "2 malformed".into()));
    assert_eq!(log.verdicts("--key keys", [HEADER, &good, "\"", &bad].concat()), (2, "2 valid".into()));
    assert_eq!(log.verdicts("--key keys", HEADER), (2, String::new()));
    for (options, file, cause) in [
        ("--key keys", [&bad, HEADER, &good].concat(), "a row comes before the header"),
        ("--key keys", "kid,signature\n".into(), "none of message"),
        ("--key keys", "message,signature\n".into(), "name one by its kid"),
        ("--key keys --curve P-256", "key,message,signature\n".into(), "its own keys"),
        ("", "key,message,signature\n".into(), "needs --curve"),
        ("", HEADER.into(), "give --key"),
    ] {
        log.desk.write("rows", file);
        log.desk.fails(&format!("verify --batch rows {options}"), 2, cause);
    }
    log.desk.write("rows", [HEADER, &good.repeat(30_000)].concat());
    log.desk.write("script", format!("{{ {BINARY} verify --batch rows --key keys; echo $? >status; }} | head -1"));
    log.desk.output("sh", "script");
    assert_eq!(log.desk.text("status"), "2\n");
}

#[test]
fn quotes_in_a_message_are_never_dropped_by_guess() {
    let log = Log::new();
    for (separator, shown, signed, verdict) in [
        ("\t", r#""pay" 5"#, "pay 5", "invalid"),
        ("\t", r#""pay" 5"#, r#""pay" 5"#, "valid"),
        (",", r#""pay" 5"#, "pay 5", "invalid"),
        (",", r#""pay" "5""#, r#""pay" "5""#, "valid"),
        (", ", r#""pay" or "5""#, r#"pay" or "5"#, "invalid"),
        (", ", r#""pay 5""#, "pay 5", "valid"),
        ("\t", r#""pay 5""#, "pay 5", "malformed"),
        ("|", r#""pay 5""#, "pay 5", "malformed"),
        ("\t", r#""{""pay"": 5}""#, r#"{"pay": 5}"#, "valid"),
        ("\t", r#"{"pay": 5}"#, r#"{"pay": 5}"#, "valid"),
    ] {
        let file = ["signature", "message\n"].join(separator) + &[&log.signature(0, signed), shown].join(separator);
        assert_eq!(log.verdicts("--key keys --kid k0", &file).1, format!("2 {verdict}"), "{file}");
    }
    let all_quoted = format!("\"signature\"\t\"message\"\n{}\t\"pay 5\"\n", log.signature(0, "pay 5"));
    assert_eq!(log.verdicts("--key keys --kid k0", all_quoted).1, "2 valid");
}

#[test]
fn a_column_that_could_change_the_verdict_is_used_or_refused() {
    let log = Log::new();
    let other = SecretKey::generate(log.keys[0].curve()).unwrap().public_key();
    let [own, other] = [log.keys[0].public_key(), other].map(|key| hex::encode(key.point().to_bytes().unwrap()));
    log.desk.write("public", log.keys[0].public_key().to_pem().unwrap());
    let file = |name: &str, cell: &str| format!("{name},message,signature\n{cell},pay,{}\n", log.signature(0, "pay"));
    for (options, name, cell, verdict) in [
        ("--curve P-256", "public_key", &*own, "valid"),
        ("--curve P-256", "Public Key", &other, "invalid"),
        ("--key keys", "Key ID", "k0", "valid"),
        ("--key keys", "Key ID", "k3", "invalid"),
        ("--key public", "Key ID", "k3", "malformed"),
        ("--key public", "hash", "SHA-256", "valid"),
        ("--key public", "hash", "sha384", "invalid"),
        ("--key public --hash sha256", "hash", "sha384", "malformed"),
        ("--key public", "curve", "prime256v1", "valid"),
        ("--key public", "curve", "secp256k1", "malformed"),
        ("--key public", "from", &other, "malformed"),
        ("--key public", "from", &own, "valid"),
        ("--key public", "note_key", &other, "valid"),
        ("--key public", "message_id", "7", "valid"),
    ] {
        assert_eq!(log.verdicts(options, file(name, cell)).1, format!("2 {verdict}"), "{name} {cell}");
    }
    for (name, cause) in [("public_key", "its own keys"), ("kid,key", "its own keys"), ("signerKey", "could change")]
        .into_iter()
        .chain(["context", "encoding", "certificate", "tx hash", "prehash", "low_s"].map(|name| (name, "could change")))
    {
        log.desk.write("rows", file(name, &other));
        log.desk.fails("verify --batch rows --key public", 2, cause);
    }
}

#[test]
fn every_line_of_a_log_of_tokens_gets_its_verdict() {
    let log = Log::new();
    let encode = |bytes: &[u8]| Base64UrlUnpadded::encode_string(bytes);
    let token = |key: usize, header: &str| {
        let signed = format!("{}.{}", encode(header.as_bytes()), encode(br#"{"pay":5}"#));
        format!("{signed}.{}", encode(&hex::decode(log.signature(key, &signed)).unwrap()))
    };
    let good = token(0, r#"{"alg":"ES256","kid":"k0"}"#);
    let lines = [
        (good.clone(), "valid"),
        (format!(" {} ", token(2, r#"{"alg":"EdDSA","kid":"k2","typ":"JWT"}"#)), "valid"),
        (token(3, r#"{"alg":"ES256","kid":"k0"}"#), "invalid"),
        (format!("{}.e30.", encode(br#"{"alg":"none","kid":"k0"}"#)), "invalid"),
        (token(0, r#"{"alg":"RS256","kid":"rsa"}"#), "unsupported"),
        (token(0, r#"{"alg":"es256","kid":"k0"}"#), "unsupported"),
        (token(4, r#"{"alg":"BIP340","kid":"k4"}"#), "unsupported"),
        (token(0, r#"{"alg":"ES256","kid":"k0","crit":["exp"]}"#), "unsupported"),
        (token(0, r#"{"alg":"none","alg":"ES256","kid":"k0"}"#), "malformed"),
        (token(0, r#"["ES256","k0",null,null]"#), "malformed"),
        (token(0, r#"{"alg":"ES256","kid":"k9"}"#), "malformed"),
        (token(0, r#"{"alg":"ES256"}"#), "malformed"),
        (good[3..].into(), "malformed"),
        (good[..good.len() - 5].into(), "malformed"),
        (format!("{good}{good}"), "malformed"),
        (format!("\"{good}"), "malformed"),
        ("..".into(), "malformed"),
        ("x".repeat(200_000), "malformed"),
        (good.clone(), "valid"),
    ];
    let expected: Vec<_> = lines.iter().zip(1..).map(|((_, verdict), line)| format!("{line} {verdict}")).collect();
    for end in ["\n", "\r\n", "\r"] {
        let file = format!("\u{feff}{}{end} {end}", lines.each_ref().map(|(line, _)| line.as_str()).join(end));
        assert_eq!(log.verdicts("--tokens --key keys", file), (2, expected.join(", ")));
    }
    log.desk.write("public", log.keys[0].public_key().to_pem().unwrap());
    assert_eq!(log.verdicts("--tokens --key public", &good), (0, "1 valid".into()));
    assert_eq!(log.verdicts("--tokens --key keys --kid k3", &good), (2, "1 malformed".into()));
    assert_eq!(log.verdicts("--tokens --key keys", format!("{good}\n{}", lines[4].0)).0, 2);
}

//! A signature in another form than was asked for gets an error that names the cure.

use crate::desk::Desk;

#[test]
fn the_error_names_the_flag_that_reads_it() {
    let desk = Desk::new();
    desk.keygen("P-256");
    for (written, read, cure) in [
        ("--armor hex", "", "--armor hex"),
        ("", "--armor hex", "leave out --armor"),
        ("--encoding raw", "--armor base64", "leave out --armor"),
        ("--encoding recoverable", "", "--encoding recoverable"),
        ("", "--algorithm ES256", "--encoding der"),
        ("--encoding raw", "--encoding der", "--encoding raw"),
        ("", "--encoding recoverable", "DER, which has no v"),
    ] {
        desk.ours(&format!("sign --key key {written} --output sig message"));
        desk.fails(&format!("verify --key public --signature sig {read} message"), 2, cure);
    }
}

#[test]
fn a_v_of_eip_155_is_explained() {
    let desk = Desk::new();
    desk.keygen("secp256k1");
    let signature = desk.ours("sign --key key --encoding recoverable message");
    let parity = signature[64];
    for (chain, length) in [(1u32, 1), (137, 2), (11_155_111, 4)] {
        let v = (35 + 2 * chain + u32::from(parity)).to_be_bytes();
        desk.write("sig", [&signature[..64], &v[4 - length..]].concat());
        let cure = format!("EIP-155 for the chain {chain}, so write the one byte {parity}");
        desk.fails("recover --curve secp256k1 --signature sig message", 2, &cure);
    }
}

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
fn the_forms_of_ethereum_give_the_key() {
    let desk = Desk::new();
    desk.keygen("secp256k1");
    let signature = desk.ours("sign --key key --encoding recoverable message");
    let parity = signature[64];
    for (chain, length) in [(1u32, 1), (137, 2), (11_155_111, 4)] {
        let v = (35 + 2 * chain + u32::from(parity)).to_be_bytes();
        desk.write("sig", [&signature[..64], &v[4 - length..]].concat());
        let cure = format!("EIP-155 for the chain {chain}, so write the one byte {parity}");
        desk.fails("verify --key public --encoding recoverable --signature sig message", 2, &cure);
        assert_eq!(desk.ours("recover --curve secp256k1 --signature sig message"), desk.read("public"));
    }
    // The two examples of EIP-2098, which have either parity.
    desk.write("hex", "1234567890123456789012345678901234567890123456789012345678901234");
    desk.write("key", desk.ours("import --curve secp256k1 hex"));
    for (text, r, rest) in [
        (
            "Hello World",
            "68a020a209d3d56c46f38cc50a33f704f4a9a10a59377f8dd762ac66910e9b90",
            "7e865ad05c4035ab5792787d4a0297a43617ae897930a6fe4d822b8faea52064",
        ),
        (
            "It's a small(er) world",
            "9328da16089fcba9bececa81663203989f2df5fe1faa6291a45381c81bd17f76",
            "939c6d6b623b42da56557e5e734a43dc83345ddfadec52cbe24d0cc64f550793",
        ),
    ] {
        desk.write("message", format!("\x19Ethereum Signed Message:\n{}{text}", text.len()));
        desk.write("sig", format!("{r}{rest}"));
        let recover = "recover --curve secp256k1 --hash keccak256 --armor hex --signature sig message";
        assert_eq!(desk.ours(&format!("{recover} --compact")), desk.ours("pubkey key"));
        desk.fails(recover, 2, "add --compact");
        desk.write("sig", format!("{r}{rest}00"));
        desk.fails(&format!("{recover} --compact"), 2, "the compact form has 64");
    }
}

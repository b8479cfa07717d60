//! ristretto255 and decaf448, whose elements are printed and read as RFC 9496 encodes them.

use crate::desk::Desk;
use crate::vectors::read;
use crate::{json, refuse, succeed};
use serde_json::{Value, json};

#[test]
fn the_multiples_of_rfc_9496_are_printed_and_read() {
    let Some(file) = read("rfc9496/vectors.json") else { return };
    for name in ["ristretto255", "decaf448"] {
        let multiples = file.parse::<Value>().unwrap()[name]["multiples"].clone();
        let [zero, two, three, six] = [0, 2, 3, 6].map(|k| multiples[k].as_str().unwrap());
        let mul = format!("mul --curve {name}");
        assert_eq!(succeed(&format!("{mul} 2 --point {three}"), ""), format!("point = {six}\n"));
        assert_eq!(succeed(&format!("{mul} 2 --format hex"), ""), format!("{two}\n"));
        assert_eq!(json(&format!("{mul} 0")), json!({"point": zero}));
        for option in ["", "--vartime"] {
            let rows = succeed(&format!("{mul} --batch - {option}"), format!("k,point\n3,{two}\n0,{six}\n"));
            assert_eq!(rows, format!("point\n{six}\n{zero}\n"));
        }
        assert_eq!(succeed(&format!("sum --curve {name} --format csv -"), "k\n1\n2\n"), format!("point\n{three}\n"));
    }
}

#[test]
fn what_is_no_element_or_needs_a_key_file_is_refused() {
    let edwards = succeed("mul --curve Ed25519 1 --format hex", "");
    refuse(&format!("mul --curve ristretto255 1 --point 01{}", &edwards[2..]), "", "not the encoding");
    let of_order_two = format!("0,0x7f{}ec", "ff".repeat(30));
    refuse(&format!("mul --curve ristretto255 2 --point {of_order_two}"), "", "not in its subgroup");
    refuse("mul --curve ristretto255 --batch -", format!("k,x,y\n1,0,1\n1,{of_order_two}\n"), "line 3");
    refuse("keygen --curve decaf448", "", "no key file has a form for decaf448");

    let desk = Desk::new();
    desk.keygen("Ed25519");
    desk.write("sig", desk.ours("sign --key key message"));
    desk.fails("verify --curve ristretto255 --key public --signature sig message", 2, "Ed25519, not ristretto255");
}

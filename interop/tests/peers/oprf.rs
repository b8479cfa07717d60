//! The example `oprf`, on the vectors of RFC 9497.

#[path = "../../../crates/polyradix/examples/oprf/protocol.rs"]
mod protocol;

use protocol::{Answer, Client, Mode, Proof, Scalar, Server, Suite, decode_element};
use serde_json::Value;

/// A field of hex, which in a batch has commas.
fn list(field: &Value) -> Vec<Vec<u8>> {
    field.as_str().unwrap_or("").split(',').map(|text| hex::decode(text).unwrap()).collect()
}

fn bytes(field: &Value) -> Vec<u8> {
    list(field).concat()
}

fn check_vector<S: Suite>(client: &Client<S>, server: &Server<S>, vector: &Value) {
    let (inputs, info, outputs) = (list(&vector["Input"]), bytes(&vector["Info"]), list(&vector["Output"]));
    let elements =
        |name: &str| list(&vector[name]).iter().map(|bytes| decode_element(bytes).unwrap()).collect::<Vec<_>>();
    let blind = |(input, blind): (&Vec<u8>, Vec<u8>)| client.blind(input, || Scalar::<S>::decode(&blind)).unwrap();
    let requests: Vec<_> = inputs.iter().zip(list(&vector["Blind"])).map(blind).collect();
    let blinded: Vec<_> = requests.iter().map(|request| request.element).collect();
    assert_eq!(blinded, elements("BlindedElement"));

    let answer = server.blind_evaluate(&blinded, &info, || Scalar::<S>::decode(&bytes(&vector["Proof"]["r"]))).unwrap();
    let proof = bytes(&vector["Proof"]["proof"]);
    assert_eq!(answer.elements, elements("EvaluationElement"));
    assert_eq!(answer.proof.map(Proof::to_bytes).unwrap_or_default(), proof);

    let received = Answer { proof: Proof::decode(&proof).ok(), ..answer };
    assert_eq!(client.finalize(&requests, &received, &info).unwrap(), outputs);
    assert_eq!(server.evaluate(&inputs[0], &info).unwrap(), outputs[0]);
}

fn check_suite<S: Suite>(all: &[Value]) {
    for mode in [Mode::Oprf, Mode::Voprf, Mode::Poprf] {
        let set = all.iter().find(|set| set["identifier"] == S::NAME && set["mode"] == mode as u8).unwrap();
        let server = Server::<S>::derive(mode, &bytes(&set["seed"]), &bytes(&set["keyInfo"])).unwrap();
        let server_key = set.get("pkSm").map(|key| decode_element(&bytes(key)).unwrap());
        assert_eq!(server_key, (mode != Mode::Oprf).then(|| server.public_key()));
        for vector in set["vectors"].as_array().unwrap() {
            check_vector(&Client { mode, server_key }, &server, vector);
        }
    }
}

#[test]
fn all_five_suites_pass() {
    let Ok(folder) = std::env::var("POLYRADIX_SHARED") else { return eprintln!("skipped: POLYRADIX_SHARED is unset") };
    let text = std::fs::read_to_string(format!("{folder}/vectors/rfc9497/allVectors.json")).unwrap();
    let all: Vec<Value> = serde_json::from_str(&text).unwrap();
    check_suite::<polyradix::ristretto255::Ristretto255>(&all);
    check_suite::<polyradix::decaf448::Decaf448>(&all);
    check_suite::<polyradix::p256::P256>(&all);
    check_suite::<polyradix::p384::P384>(&all);
    check_suite::<polyradix::p521::P521>(&all);
}

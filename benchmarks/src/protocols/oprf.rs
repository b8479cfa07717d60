//! A whole exchange of the verifiable OPRF of RFC 9497 on P-256: blinding, the answer with its proof, and the check of that.

#[allow(dead_code)]
#[path = "../../../crates/polyradix/examples/oprf/protocol.rs"]
mod protocol;

use crate::harness::work;
use crate::race::{Pace, Race};
use crate::report::Cells;
use p256_for_voprf::NistP256;
use polyradix::p256::{P256, Scalar};
use protocol::{Client, Mode, Server};
use rand_core::OsRng;
use voprf::{VoprfClient, VoprfServer};

const SEED: [u8; 32] = [0xa3; 32];

fn ours(server: &Server<P256>, input: &[u8]) -> Vec<u8> {
    let client = Client { mode: Mode::Voprf, server_key: Some(server.public_key()) };
    let request = client.blind(input, Scalar::generate).unwrap();
    let answer = server.blind_evaluate(&[request.element], b"", Scalar::generate).unwrap();
    client.finalize(&[request], &answer, b"").unwrap().remove(0)
}

fn theirs(server: &VoprfServer<NistP256>, input: &[u8]) -> Vec<u8> {
    let request = VoprfClient::<NistP256>::blind(input, &mut OsRng).unwrap();
    let answer = server.blind_evaluate(&mut OsRng, &request.message);
    request.state.finalize(input, &answer.message, &answer.proof, server.get_public_key()).unwrap().to_vec()
}

pub fn cells() -> Cells {
    let our_server = Server::derive(Mode::Voprf, &SEED, b"").unwrap();
    let their_server = VoprfServer::new_from_seed(&SEED, b"").unwrap();
    assert_eq!(ours(&our_server, b"input"), theirs(&their_server, b"input"));
    Race {
        curve: "P-256",
        job: "OPRF with its proof",
        pace: Pace { rounds: 64, calls: 4, items: 1 },
        ours: work(|i| ours(&our_server, &i.to_be_bytes())),
        peers: vec![("voprf", work(|i| theirs(&their_server, &i.to_be_bytes())))],
    }
    .run()
}

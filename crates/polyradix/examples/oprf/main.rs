//! A client gets the server's function of two passwords, which the server never sees: RFC 9497 on P-256.

mod protocol;

use polyradix::p256::{P256, Scalar};
use protocol::{Answer, Client, Error, Mode, Proof, Server, decode_element};

const PASSWORDS: [&[u8]; 2] = [b"correct horse", b"battery staple"];

/// An element or a proof, as it is sent.
type Message = Vec<u8>;

/// The server's side, from bytes to bytes.
fn serve(server: &Server<P256>, blinded: &[Message], info: &[u8]) -> Result<(Vec<Message>, Option<Message>), Error> {
    let blinded = blinded.iter().map(|bytes| decode_element(bytes)).collect::<Result<Vec<_>, _>>()?;
    let Answer { elements, proof } = server.blind_evaluate(&blinded, info, Scalar::generate)?;
    Ok((elements.iter().map(|p| p.to_bytes().to_vec()).collect(), proof.map(Proof::to_bytes)))
}

fn exchange(client: &Client<P256>, server: &Server<P256>, info: &[u8]) -> Result<Vec<Vec<u8>>, Error> {
    let requests =
        PASSWORDS.iter().map(|input| client.blind(input, Scalar::generate)).collect::<Result<Vec<_>, _>>()?;
    let sent: Vec<_> = requests.iter().map(|request| request.element.to_bytes().to_vec()).collect();
    let (elements, proof) = serve(server, &sent, info)?;
    let answer = Answer {
        elements: elements.iter().map(|bytes| decode_element(bytes)).collect::<Result<_, _>>()?,
        proof: proof.as_deref().map(Proof::decode).transpose()?,
    };
    client.finalize(&requests, &answer, info)
}

fn main() -> Result<(), Error> {
    for (mode, info) in [(Mode::Oprf, &b""[..]), (Mode::Voprf, b""), (Mode::Poprf, b"week 7")] {
        let server = Server::derive(mode, &Scalar::generate()?.to_bytes(), b"example.com passwords")?;
        let client = Client { mode, server_key: Some(server.public_key()) };
        for (password, output) in PASSWORDS.iter().zip(exchange(&client, &server, info)?) {
            assert_eq!(output, server.evaluate(password, info)?);
            println!("{mode:?}: {}", hex::encode(output));
        }
    }
    Ok(())
}

#[test]
fn the_client_gets_what_the_server_would_compute() -> Result<(), Error> {
    main()
}

#[test]
fn a_server_with_another_key_is_caught() -> Result<(), Error> {
    for mode in [Mode::Voprf, Mode::Poprf] {
        let client = Client { mode, server_key: Some(Server::new(mode, Scalar::from(2))?.public_key()) };
        assert_eq!(exchange(&client, &Server::new(mode, Scalar::from(3))?, b""), Err(Error::Proof));
    }
    Ok(())
}

#[test]
fn bad_messages_are_refused() -> Result<(), Error> {
    let (mode, g) = (Mode::Voprf, polyradix::p256::AffinePoint::generator());
    let server = Server::new(mode, Scalar::from(2))?;
    assert_eq!(serve(&server, &[vec![0; 33]], b""), Err(Error::Input("an element is the identity")));
    assert_eq!(
        serve(&server, &[g.to_uncompressed().to_vec()], b""),
        Err(Error::Input("an element has the wrong length"))
    );
    assert_eq!(
        serve(&server, &[g.to_bytes().to_vec()], b"info"),
        Err(Error::Input("only the mode POPRF takes an info"))
    );
    assert_eq!(server.evaluate(&[0; 1 << 16], b""), Err(Error::Input("a length is above 65,535")));

    let client = Client { mode, server_key: Some(server.public_key()) };
    let requests = [client.blind(PASSWORDS[0], Scalar::generate)?];
    let answer = server.blind_evaluate(&[requests[0].element], b"", Scalar::generate)?;
    assert_eq!(client.finalize(&requests, &Answer { proof: None, ..answer.clone() }, b""), Err(Error::Proof));
    assert_eq!(client.finalize(&requests, &Answer { elements: vec![g], ..answer }, b""), Err(Error::Proof));
    Ok(())
}

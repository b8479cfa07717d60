package polyradix

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"math/big"
	"net"
	"strings"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// handshake returns the error of a client that trusts a certificate of key, whose server signs with signer.
func handshake(key, signer *PrivateKey, version uint16) error {
	template := &x509.Certificate{SerialNumber: big.NewInt(1), DNSNames: []string{"localhost"}, NotAfter: time.Now().Add(time.Hour)}
	der := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	roots := x509.NewCertPool()
	roots.AddCert(must(x509.ParseCertificate(der)))
	near, far := net.Pipe()
	defer near.Close()
	defer far.Close()
	server := &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: signer}}, SessionTicketsDisabled: true}
	go tls.Server(far, server).Handshake()
	// A pipe has no buffer, so the alert of a client that gives up would wait for a server that is still writing.
	near.SetWriteDeadline(time.Now().Add(time.Second))
	return tls.Client(near, &tls.Config{RootCAs: roots, ServerName: "localhost", MaxVersion: version}).Handshake()
}

func TestAHandshakeHoldsOnlyWithTheCertificatesKey(t *testing.T) {
	for _, curve := range []string{"P-256", "P-384", "P-521", "Ed25519"} {
		key := must(GenerateKey(curve))
		for _, version := range []uint16{tls.VersionTLS12, tls.VersionTLS13} {
			if err := handshake(key, key, version); err != nil {
				t.Errorf("%s: %v", curve, err)
			}
		}
	}
	err := handshake(must(GenerateKey("P-256")), must(GenerateKey("P-256")), tls.VersionTLS13)
	if err == nil || !strings.Contains(err.Error(), "invalid signature") {
		t.Errorf("another key gave %v", err)
	}
}

func TestSignaturesCrossWithTheStandardLibrary(t *testing.T) {
	theirs, digest := must(ecdsa.GenerateKey(elliptic.P384(), rand.Reader)), sha256.Sum256([]byte("pay 10"))
	ours := must(ParsePrivateKey(must(x509.MarshalPKCS8PrivateKey(theirs)), nil))
	if !theirs.PublicKey.Equal(ours.Public()) || !ecdsa.VerifyASN1(&theirs.PublicKey, digest[:], must(ours.Sign(nil, digest[:], crypto.SHA256))) {
		t.Error("our signature does not hold")
	}
	signature := must(ecdsa.SignASN1(rand.Reader, theirs, digest[:]))
	if err := ours.PublicKey().Verify(digest[:], signature, crypto.SHA256); err != nil {
		t.Error(err)
	}
	digest[0] ^= 1
	if err := ours.PublicKey().Verify(digest[:], signature, crypto.SHA256); !errors.Is(err, ErrInvalid) {
		t.Errorf("another digest gave %v", err)
	}
	edwards := ed25519.NewKeyFromSeed(digest[:])
	ours = must(ParsePrivateKey(must(x509.MarshalPKCS8PrivateKey(edwards)), nil))
	if string(must(ours.Sign(nil, nil, crypto.Hash(0)))) != string(ed25519.Sign(edwards, nil)) {
		t.Error("the signatures of Ed25519 differ")
	}
}

func TestAnEncryptedKeyOnAnotherCurve(t *testing.T) {
	key := must(GenerateKey("secp256k1"))
	file := must(key.MarshalPEM([]byte("open")))
	if !must(ParsePublicKey(key.PublicKey().MarshalPKIX())).Equal(must(ParsePrivateKey(file, []byte("open"))).Public()) {
		t.Error("the key has changed")
	}
	if _, err := ParsePrivateKey(file, []byte("shut")); err == nil || !strings.Contains(err.Error(), "passphrase is wrong") {
		t.Errorf("a wrong passphrase gave %v", err)
	}
}

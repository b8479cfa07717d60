package polyradix

// #include <polyradix.h>
import "C"

import (
	"crypto"
	"crypto/x509"
	"runtime"
)

// A PrivateKey may be used by many goroutines at once. It is wiped when it is collected.
type PrivateKey struct {
	handle *C.polyradix_secret_key
	public *PublicKey
}

// A PublicKey has passed full validation.
type PublicKey struct {
	handle   *C.polyradix_public_key
	der      []byte
	isEdDSA  bool
	standard crypto.PublicKey
}

func newPublicKey(create func(out **C.polyradix_public_key) C.polyradix_status) (*PublicKey, error) {
	var handle *C.polyradix_public_key
	if err := call(func() C.polyradix_status { return create(&handle) }); err != nil {
		return nil, err
	}
	key := &PublicKey{handle: handle}
	runtime.SetFinalizer(key, func(key *PublicKey) { C.polyradix_public_key_free(key.handle) })
	der, err := written(C.POLYRADIX_MAX_KEY, func(out *C.uint8_t, length *C.size_t) C.polyradix_status {
		return C.polyradix_public_key_encode(handle, out, length, C.POLYRADIX_FORMAT_DER)
	})
	if err != nil {
		return nil, err
	}
	key.der, key.isEdDSA = der, isEdDSA(der)
	// The standard library knows only some of the curves.
	key.standard, _ = x509.ParsePKIXPublicKey(der)
	return key, nil
}

func newPrivateKey(create func(out **C.polyradix_secret_key) C.polyradix_status) (*PrivateKey, error) {
	var handle *C.polyradix_secret_key
	if err := call(func() C.polyradix_status { return create(&handle) }); err != nil {
		return nil, err
	}
	key := &PrivateKey{handle: handle}
	runtime.SetFinalizer(key, func(key *PrivateKey) { C.polyradix_secret_key_free(key.handle) })
	public, err := newPublicKey(func(out **C.polyradix_public_key) C.polyradix_status {
		return C.polyradix_public_key_from_secret(out, handle)
	})
	if err != nil {
		return nil, err
	}
	key.public = public
	return key, nil
}

// GenerateKey makes a key from the system's randomness on a named curve, such as "P-256" or "Ed25519".
func GenerateKey(curve string) (*PrivateKey, error) {
	var handle *C.polyradix_curve
	if err := call(func() C.polyradix_status { return C.polyradix_curve_named(&handle, terminated(curve)) }); err != nil {
		return nil, err
	}
	defer C.polyradix_curve_free(handle)
	return newPrivateKey(func(out **C.polyradix_secret_key) C.polyradix_status {
		return C.polyradix_secret_key_generate(out, handle)
	})
}

// ParsePrivateKey reads the contents of a key file: PEM, DER, OpenSSH's or a JSON Web Key. The passphrase may be nil.
func ParsePrivateKey(file, passphrase []byte) (*PrivateKey, error) {
	return newPrivateKey(func(out **C.polyradix_secret_key) C.polyradix_status {
		if passphrase == nil {
			return C.polyradix_secret_key_decode(out, start(file), size(file))
		}
		return C.polyradix_secret_key_decrypt(out, start(file), size(file), start(passphrase), size(passphrase))
	})
}

// ParsePublicKey reads the contents of a file with a public key or a certificate, which is not verified.
func ParsePublicKey(file []byte) (*PublicKey, error) {
	return newPublicKey(func(out **C.polyradix_public_key) C.polyradix_status {
		return C.polyradix_public_key_decode(out, start(file), size(file))
	})
}

// MarshalPEM returns the key as PKCS #8, which is encrypted unless the passphrase is nil.
func (key *PrivateKey) MarshalPEM(passphrase []byte) ([]byte, error) {
	defer runtime.KeepAlive(key)
	return written(C.POLYRADIX_MAX_KEY, func(out *C.uint8_t, length *C.size_t) C.polyradix_status {
		if passphrase == nil {
			return C.polyradix_secret_key_encode(key.handle, out, length, C.POLYRADIX_FORMAT_PEM)
		}
		return C.polyradix_secret_key_encrypt(key.handle, out, length, C.POLYRADIX_FORMAT_PEM, start(passphrase), size(passphrase))
	})
}

// Public returns an *ecdsa.PublicKey or an ed25519.PublicKey, or a *PublicKey on a curve that the standard library lacks.
func (key *PrivateKey) Public() crypto.PublicKey {
	if key.public.standard != nil {
		return key.public.standard
	}
	return key.public
}

// PublicKey returns the public half, to verify with.
func (key *PrivateKey) PublicKey() *PublicKey {
	return key.public
}

// MarshalPKIX returns the key as a DER SubjectPublicKeyInfo.
func (key *PublicKey) MarshalPKIX() []byte {
	return append([]byte(nil), key.der...)
}

// Equal reports whether other is the same *PublicKey.
func (key *PublicKey) Equal(other crypto.PublicKey) bool {
	own, isOurs := other.(*PublicKey)
	return isOurs && string(own.der) == string(key.der)
}

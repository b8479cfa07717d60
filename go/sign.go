package polyradix

// #include <polyradix.h>
import "C"

import (
	"crypto"
	"crypto/x509/pkix"
	"encoding/asn1"
	"io"
	"reflect"
	"runtime"
)

var _ crypto.Signer = (*PrivateKey)(nil)

// isEdDSA reports whether a SubjectPublicKeyInfo is for Ed25519 or Ed448.
func isEdDSA(der []byte) bool {
	var info struct{ Algorithm pkix.AlgorithmIdentifier }
	_, err := asn1.Unmarshal(der, &info)
	oid := info.Algorithm.Algorithm.String()
	return err == nil && (oid == "1.3.101.112" || oid == "1.3.101.113")
}

// contextOf returns the Context of an *ed25519.Options, a type that Go 1.19 lacks.
func contextOf(options crypto.SignerOpts) []byte {
	if value := reflect.Indirect(reflect.ValueOf(options)); value.Kind() == reflect.Struct {
		if field := value.FieldByName("Context"); field.Kind() == reflect.String {
			return []byte(field.String())
		}
	}
	return nil
}

// scheme makes the scheme that the standard library's signers take these options for. The caller frees it.
func (key *PublicKey) scheme(options crypto.SignerOpts) (*C.polyradix_scheme, error) {
	name, flags, context := "", C.uint(0), contextOf(options)
	if options != nil && options.HashFunc() != 0 {
		name, flags = options.HashFunc().String(), C.POLYRADIX_SCHEME_DIGEST
	}
	if !key.isEdDSA {
		flags = C.POLYRADIX_SCHEME_DIGEST | C.POLYRADIX_SCHEME_DER | C.POLYRADIX_SCHEME_HEDGED
	} else if name != "" {
		flags |= C.POLYRADIX_SCHEME_PREHASH
	}
	var scheme *C.polyradix_scheme
	err := call(func() C.polyradix_status {
		return C.polyradix_scheme_new(&scheme, terminated(name), flags, start(context), size(context))
	})
	return scheme, err
}

// Sign implements crypto.Signer. With ECDSA it signs a digest and returns DER. With EdDSA it signs the message itself, or its
// prehash if the options name a hash. The reader is not used: ECDSA mixes the system's randomness into its nonce.
func (key *PrivateKey) Sign(_ io.Reader, digest []byte, options crypto.SignerOpts) ([]byte, error) {
	scheme, err := key.public.scheme(options)
	if err != nil {
		return nil, err
	}
	defer C.polyradix_scheme_free(scheme)
	defer runtime.KeepAlive(key)
	return written(C.POLYRADIX_MAX_SIGNATURE, func(out *C.uint8_t, length *C.size_t) C.polyradix_status {
		return C.polyradix_sign(key.handle, scheme, out, length, start(digest), size(digest))
	})
}

// Verify returns nil only if the signature is one that Sign could have made of these arguments.
func (key *PublicKey) Verify(digest, signature []byte, options crypto.SignerOpts) error {
	scheme, err := key.scheme(options)
	if err != nil {
		return err
	}
	defer C.polyradix_scheme_free(scheme)
	defer runtime.KeepAlive(key)
	return call(func() C.polyradix_status {
		return C.polyradix_verify(key.handle, scheme, start(signature), size(signature), start(digest), size(digest))
	})
}

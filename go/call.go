// Package polyradix signs and verifies with the C library of polyradix. A PrivateKey is a crypto.Signer, so crypto/tls and
// crypto/x509 take one. Signing is constant-time. Nothing has been audited.
package polyradix

/*
#cgo pkg-config: polyradix
#include <polyradix.h>
*/
import "C"

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"
)

// ErrInvalid is what errors.Is finds in the error for a well-formed signature that does not verify.
var ErrInvalid = errors.New("polyradix: invalid signature")

// call runs a function of the library. Its message is kept by the thread, so the goroutine must stay there until it is read.
func call(function func() C.polyradix_status) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	status := function()
	if status == C.POLYRADIX_OK {
		return nil
	}
	var text [512]C.char
	C.polyradix_last_error(&text[0], C.size_t(len(text)))
	if status == C.POLYRADIX_INVALID_SIGNATURE {
		return fmt.Errorf("%w: %s", ErrInvalid, C.GoString(&text[0]))
	}
	return errors.New("polyradix: " + C.GoString(&text[0]))
}

// written returns what a function of the library writes into a buffer with this much room.
func written(room int, function func(out *C.uint8_t, length *C.size_t) C.polyradix_status) ([]byte, error) {
	out, length := make([]byte, room), C.size_t(room)
	if err := call(func() C.polyradix_status { return function(start(out), &length) }); err != nil {
		return nil, err
	}
	return out[:length], nil
}

func start(bytes []byte) *C.uint8_t {
	if len(bytes) == 0 {
		return nil
	}
	return (*C.uint8_t)(&bytes[0])
}

func size(bytes []byte) C.size_t {
	return C.size_t(len(bytes))
}

func terminated(text string) *C.char {
	return (*C.char)(unsafe.Pointer(&append([]byte(text), 0)[0]))
}

// Command gnark holds the terms of one sum, and computes it with gnark-crypto on one thread for each byte that it is sent.
//
// Its arguments are the group and the number of terms. Its input begins with the uncompressed points and then the little-endian scalars.
package main

import (
	"bufio"
	"io"
	"log"
	"os"
	"runtime"
	"slices"
	"strconv"

	"github.com/consensys/gnark-crypto/ecc"
	bls "github.com/consensys/gnark-crypto/ecc/bls12-381"
	blsfr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	bnfr "github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

type point[P, S any] interface {
	*P
	MultiExp([]P, []S, ecc.MultiExpConfig) (*P, error)
	Marshal() []byte
}

type scalar[S any] interface {
	*S
	SetBytesCanonical([]byte) error
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func serve[P, S any, PP point[P, S], PS scalar[S]](input *bufio.Reader, count int, decode func(any) error) {
	points, scalars, bytes := make([]P, count), make([]S, count), make([]byte, 32)
	for i := range points {
		check(decode(&points[i]))
	}
	for i := range scalars {
		_, err := io.ReadFull(input, bytes)
		check(err)
		slices.Reverse(bytes)
		check(PS(&scalars[i]).SetBytesCanonical(bytes))
	}
	for answer := []byte{0}; ; {
		_, err := os.Stdout.Write(answer)
		check(err)
		if _, err := input.ReadByte(); err != nil {
			return
		}
		var sum P
		_, err = PP(&sum).MultiExp(points, scalars, ecc.MultiExpConfig{NbTasks: 1})
		check(err)
		answer = PP(&sum).Marshal()
	}
}

func main() {
	runtime.GOMAXPROCS(1)
	count, err := strconv.Atoi(os.Args[2])
	check(err)
	input := bufio.NewReader(os.Stdin)
	ofBN254 := bn254.NewDecoder(input, bn254.NoSubgroupChecks()).Decode
	ofBLS := bls.NewDecoder(input, bls.NoSubgroupChecks()).Decode
	switch os.Args[1] {
	case "BN254":
		serve[bn254.G1Affine, bnfr.Element](input, count, ofBN254)
	case "BN254 G2":
		serve[bn254.G2Affine, bnfr.Element](input, count, ofBN254)
	case "BLS12-381":
		serve[bls.G1Affine, blsfr.Element](input, count, ofBLS)
	case "BLS12-381 G2":
		serve[bls.G2Affine, blsfr.Element](input, count, ofBLS)
	default:
		log.Fatalf("unknown group %q", os.Args[1])
	}
}

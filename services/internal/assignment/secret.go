package assignment

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
)

// secret is what all the chance in hidden cases comes from. A nil one hides nothing.
//
// Nothing that is derived depends on a case's name or place: cases with the same
// maps and seeds share their matches, and renaming one plays nothing again.
type secret []byte

// derive returns the key for one use, which says nothing of any other. Marks rely on
// what a secret gives, so this must never change.
func (s secret) derive(purpose, label string) [32]byte {
	mac := hmac.New(sha256.New, s)
	fmt.Fprintf(mac, "%s/%s", purpose, label)
	return [32]byte(mac.Sum(nil))
}

// number returns a seed below 2^31.
func (s secret) number(purpose, label string) uint32 {
	key := s.derive(purpose, label)
	return binary.BigEndian.Uint32(key[:]) >> 1
}

// opening returns the seed of the first in a series of knight games.
func (s secret) opening(written uint32) uint32 {
	if s == nil {
		return written
	}
	return s.number("opening", fmt.Sprint(written)) >> 1 // which leaves room to count up
}

// hideSeeds gives each seat a seed from which no other can be worked out.
func (s secret) hideSeeds(spec *matchv1.Spec, match string) {
	if s == nil {
		return
	}
	spec.Seed = 0
	for i, seat := range spec.GetSeats() {
		seat.Seed = s.number("agent", fmt.Sprint(i+1, "/", match))
	}
}

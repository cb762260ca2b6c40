package game

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
)

// MaxSeed is the highest seed of a match or an agent.
const MaxSeed = 1<<31 - 1

// DeriveSeed returns the nth seed for one purpose. Scripts and marks rely on what a seed
// gives, so this must never change.
func DeriveSeed(seed uint32, purpose string, n int) uint32 {
	key := Secret(binary.BigEndian.AppendUint32(nil, seed))
	return key.Seed(purpose, fmt.Sprint(n))
}

// Secret is the source of all the randomness in an assignment's hidden cases. It is nil
// for a visible case.
type Secret []byte

// Key returns the key for one use. It reveals nothing of the key for any other. Marks
// rely on what a secret gives, so this must never change.
func (s Secret) Key(purpose, label string) [32]byte {
	mac := hmac.New(sha256.New, s)
	fmt.Fprintf(mac, "%s/%s", purpose, label)
	return [32]byte(mac.Sum(nil))
}

// Seed returns the seed for one use.
func (s Secret) Seed(purpose, label string) uint32 {
	key := s.Key(purpose, label)
	return binary.BigEndian.Uint32(key[:]) >> 1
}

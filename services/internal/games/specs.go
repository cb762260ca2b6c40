package games

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"google.golang.org/protobuf/proto"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/referee/belkan/belkangame"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/referee/knights/knightswire"
)

// MaxSeed is the highest seed of a match or an agent.
const MaxSeed = belkangame.MaxSeed

const openingPlies = 4

// KnightsSpec returns a game from the start position between players one and two.
func KnightsSpec(seed uint32, one, two *matchv1.Seat) *matchv1.Spec {
	return &matchv1.Spec{Seed: seed, Seats: seated(seed, one, two), Setup: &matchv1.Spec_Knights{Knights: &matchv1.KnightsSetup{}}}
}

// PairedSpec returns game n, from 0, of a series between a and b, with seed first+n.
// Each pair of games has one random opening: a is player 1 in the first, and b in
// the second.
func PairedSpec(first uint32, n int, a, b *matchv1.Seat) *matchv1.Spec {
	if n%2 == 1 {
		a, b = b, a
	}
	spec := KnightsSpec(first+uint32(n), a, b)
	spec.GetKnights().Opening = opening(first + uint32(n-n%2))
	return spec
}

func opening(seed uint32) []*agentv1.KnightsMove {
	position := knights.Start()
	moves := make([]*agentv1.KnightsMove, openingPlies)
	for ply := range moves {
		legal := position.AppendMoves(nil)
		move := legal[int(derive(seed, "opening", ply))%len(legal)]
		position.Apply(move)
		moves[ply] = knightswire.Message(move)
	}
	return moves
}

// BelkanSpec returns a full-length match with the course's dice.
func BelkanSpec(seed uint32, rules belkan.Ruleset, mapName string, mapRows []string, seat *matchv1.Seat) *matchv1.Spec {
	return &matchv1.Spec{Seed: seed, Seats: seated(seed, seat), Setup: &matchv1.Spec_Belkan{Belkan: &matchv1.BelkanSetup{
		Ruleset: string(rules), MapName: mapName, MapRows: mapRows, Steps: belkan.Steps,
		Dice: &matchv1.BelkanSetup_CourseSeed{CourseSeed: seed},
	}}}
}

// seated returns copies of seats, each with a seed of its own.
func seated(seed uint32, seats ...*matchv1.Seat) []*matchv1.Seat {
	copies := make([]*matchv1.Seat, len(seats))
	for i, seat := range seats {
		copies[i] = proto.CloneOf(seat)
		copies[i].Seed = derive(seed, "agent", i+1)
	}
	return copies
}

// derive returns the nth number below 2^31 for one purpose. Scripts and marks rely
// on what a seed gives, so this must never change.
func derive(seed uint32, purpose string, n int) uint32 {
	mac := hmac.New(sha256.New, binary.BigEndian.AppendUint32(nil, seed))
	fmt.Fprintf(mac, "%s/%d", purpose, n)
	return binary.BigEndian.Uint32(mac.Sum(nil)) >> 1
}

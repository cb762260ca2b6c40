package assignment

import (
	"fmt"

	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

// TournamentName is what reports call the class tournament.
const TournamentName = "Class tournament"

// Tournament is a contest among the whole class, with points by rank.
type Tournament struct {
	Hidden bool
	Points float64

	ranks      map[int]float64
	definition *refereev1.TournamentDefinition // with no entrants
	kind       game.Kind
	scenarios  []game.Scenario
	secret     game.Secret
}

// Game describes the tournament's game.
func (t *Tournament) Game() game.Info { return t.kind.Info() }

// Among returns the tournament among some agents. Its entrants are in their order.
func (t *Tournament) Among(agents []string) *tournament.Tournament {
	d := proto.CloneOf(t.definition)
	for _, agent := range agents {
		d.Entrants = append(d.Entrants, &refereev1.Entrant{Agent: agent})
	}
	if d.GetFormat() == tournament.Swiss {
		seats := t.Game().Seats
		if len(agents)%seats != 0 {
			// Some entrants rest in each round, and one that never plays cannot be ranked.
			d.Rounds = max(d.GetRounds(), 2)
		}
		d.Rounds = min(d.GetRounds(), uint32(tournament.MaxRounds(len(agents), seats)))
	}
	among := tournament.New(d, t.kind, t.scenarios)
	among.Secret = t.secret
	return among
}

// Spec returns what a slot of a tournament from Among plays. As in Match.For, nothing in
// it says whose the agents are.
func (t *Tournament) Spec(among *tournament.Tournament, slot tournament.Slot) *matchv1.Spec {
	spec := among.Spec(slot)
	isTeam := t.Game().Mode == game.Team
	for i, seat := range spec.GetSeats() {
		seat.Name = fmt.Sprint("player ", i+1)
		if isTeam {
			seat.Name = submissionName // so that a case with the same settings shares the match
		}
	}
	dropUnseatedAgents(spec)
	return spec
}

// Earned returns the points for a rank, from 1, among some entrants.
func (t *Tournament) Earned(rank, entrants int) float64 {
	if len(t.ranks) == 0 {
		return Round(t.Points * float64(entrants-rank+1) / float64(entrants))
	}
	var points float64
	for last, earned := range t.ranks {
		if rank <= last {
			points = max(points, earned)
		}
	}
	return Round(points)
}

package store

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pressly/goose/v3"
	"google.golang.org/protobuf/proto"

	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/tournament"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestMatchesOfVersion2AreMigrated(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "palestra.db")
	old := must(connect(path, writeOptions, 1))
	files := must(fs.Sub(migrations, "migrations"))
	must(must(goose.NewProvider(goose.DialectSQLite3, old, files)).UpTo(ctx, 2))
	first, second := strings.Repeat("a", 64), strings.Repeat("b", 64)
	spec := must(proto.Marshal(&matchv1.Spec{Seats: []*matchv1.Seat{
		{Name: "é\x00", Agent: "files:" + first}, {Agent: "files:" + second, Access: &matchv1.Access{Token: "sesame"}},
	}}))
	definition := must(proto.Marshal(&refereev1.TournamentDefinition{
		Game:     "knights",
		Format:   tournament.RoundRobin,
		Games:    1,
		Entrants: []*refereev1.Entrant{{Name: "a"}, {Name: "b"}, {Name: "c"}},
	}))
	for _, statement := range []string{
		`INSERT INTO matches (game, agents, created_at, state, result, spec)
			VALUES ('', '[]', 0, 'finished', x'', ?1), ('', '[]', 0, 'cancelled', NULL, ?1)`,
		"INSERT INTO tournaments (name, definition, round, created_at) VALUES ('', ?2, 1, 0)",
		`INSERT INTO matches (game, agents, created_at, tournament_id, slot, state, entrants)
			VALUES ('', '[]', 0, 1, 1, 'parked', '[1,2]'), ('', '[]', 0, 1, 2, 'queued', '[0,1]'),
				('', '[]', 0, 1, 3, 'queued', '[2,0]')`,
		"INSERT INTO tickets VALUES (1, 0, 2, x'07')",
	} {
		must(old.ExecContext(ctx, statement, spec, definition))
	}
	must(0, old.Close())

	s := must(Open(ctx, path, builtin.Catalog(), time.Now))
	defer s.Close()
	column := func(query string) []string { return must(queryAll(ctx, s.readers, scanValue[string], query)) }
	cup := must(s.Tournament(ctx, 1))
	queued, parked := cup.Count(Queued), cup.Count(Parked)
	must(s.ReplayEntrant(ctx, cup, 2))
	for what, c := range map[string]struct{ got, want any }{
		"the matches with specs": {column("SELECT id FROM matches WHERE spec IS NOT NULL"), []int{2}},
		"the matches' files": {
			column("SELECT match_id || sha256 FROM match_files ORDER BY 1"),
			[]string{"1" + first, "1" + second, "2" + first, "2" + second},
		},
		"the queued and parked matches": {[]int{queued, parked}, []int{2, 1}},
		"the queued after a replay":     {must(s.Tournament(ctx, 1)).Count(Queued), 3},
		"the ticket's place":            {must(s.UseTicket(ctx, []byte{7})), Place{Tournament: 1, Index: 2}},
	} {
		if fmt.Sprint(c.got) != fmt.Sprint(c.want) {
			t.Errorf("%s: got %v, want %v", what, c.got, c.want)
		}
	}
}

package store

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/palestra-arena/palestra/services/internal/game/builtin"
)

func TestAVersion2DatabaseKeepsItsTeams(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "palestra.db")
	check := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	old, err := connect(path, writeOptions, 1)
	check(nil, err)
	files, err := fs.Sub(migrations, "migrations")
	check(nil, err)
	provider, err := goose.NewProvider(goose.DialectSQLite3, old, files, goose.WithDisableGlobalRegistry(true))
	check(nil, err)
	check(provider.UpTo(ctx, 2))
	check(old.ExecContext(ctx, `
		INSERT INTO courses VALUES (1, 'ai', 'AI', 'UTC', x'00', 0);
		INSERT INTO members VALUES
			(1, 1, 'student', 'ai/s1', 'red', '{"id": "s1", "team": "Red"}', 0),
			(2, 1, 'student', 'ai/s2', '', '{"id": "s2"}', 0),
			(3, 1, 'staff', 'ai/teacher', '', '{"id": "teacher"}', 0);
		INSERT INTO assignments (id, course_id, name, terms) VALUES
			(1, 1, 'done', '{"teams": true}'), (2, 1, 'new', '{"teams": true}'), (3, 1, 'alone', '{"teams": false}');
		INSERT INTO uploads VALUES ('sum', '', 0, x'00');
		INSERT INTO submissions VALUES (1, 1, 1, 'red', 'sum', 1, '', 0), (2, 3, 1, '', 'sum', 1, '', 0)`))
	check(nil, old.Close())

	s, err := Open(ctx, path, builtin.Catalog(), time.Now)
	check(nil, err)
	defer s.Close()
	members, err := s.Members(ctx, 1)
	check(nil, err)
	members[0].Profile.Team, members[1].Profile.Team = "Blue", "Red"
	check(nil, s.SaveMembers(ctx, Action{Course: 1}, members))

	for assignment, want := range map[uint32]string{1: "map[1:Red 2:]", 2: "map[1:Blue 2:Red]", 3: "map[]"} {
		teams, err := s.Teams(ctx, assignment)
		check(nil, err)
		if got := fmt.Sprint(teams); got != want {
			t.Errorf("the teams of assignment %d are %s, not %s", assignment, got, want)
		}
	}
}

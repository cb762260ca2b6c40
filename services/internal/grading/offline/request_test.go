package offline_test

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/grading/assignment"
	"github.com/palestra-arena/palestra/services/internal/grading/offline"
	"github.com/palestra-arena/palestra/services/internal/lms/download"
	"github.com/palestra-arena/palestra/services/internal/program/sandbox"
)

func TestOnlyAStudentsOwnCheckIsTrustedUnasked(t *testing.T) {
	files, err := assignment.Template(builtin.Catalog(), "knights-ladder", rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), text, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	teachers, err := assignment.Read(builtin.Catalog(), folder)
	if err != nil {
		t.Fatal(err)
	}
	students := teachers.Visible()
	one := &download.Download{Kind: download.One}
	class := &download.Download{Kind: download.Class}

	for name, test := range map[string]struct {
		request            offline.Request
		trust, skipsHidden bool
	}{
		"a student's check": {request: offline.Request{Assignment: students, Submissions: one}, trust: true},
		"a teacher's check": {request: offline.Request{Assignment: teachers, Submissions: one}, skipsHidden: true},
		"with --hidden":     {request: offline.Request{Assignment: teachers, Submissions: one, Hidden: true}},
		"a class":           {request: offline.Request{Assignment: teachers, Submissions: class}},
		"a class, visible":  {request: offline.Request{Assignment: students, Submissions: class}},
	} {
		if got := test.request.SandboxConfig(sandbox.Config{}).Trust; got != test.trust {
			t.Errorf("%s: Trust is %v", name, got)
		}
		if !test.request.SandboxConfig(sandbox.Config{Trust: true}).Trust {
			t.Errorf("%s: --trust is lost", name)
		}
		if got := test.request.SkipsHidden(); got != test.skipsHidden {
			t.Errorf("%s: SkipsHidden is %v", name, got)
		}
	}
}

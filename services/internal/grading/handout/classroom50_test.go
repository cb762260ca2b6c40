//go:build linux && amd64

package handout_test

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// classroom50 packs the exported folder as Classroom 50 does, and returns the command
// that its runner would start in a student's checkout.
func (f folder) classroom50(path string) *exec.Cmd {
	f.Helper()
	f.run(exec.Command("tar", "-czf", f.path("bundle.tar.gz"), "-C", f.root, "classroom50"), 0)
	if size := len(f.read("bundle.tar.gz")); size > 10<<20 {
		f.Fatalf("the runner refuses a bundle of %d bytes", size)
	}
	if f.has("classroom50/assignment/hidden.yaml") {
		f.Fatal("the hidden cases are in the bundle")
	}
	f.write("checkout/agent.py", agent("pass"))
	f.write("checkout/.git/HEAD", "")
	f.write("checkout/result.json", `{"score": 1000}`)

	command := exec.Command(need.Program(f, "/usr/bin/python3"), f.path("classroom50/autograder.py"))
	command.Dir = f.path("checkout")
	command.Env = []string{
		"PATH=" + path, "HOME=" + f.root,
		"CLASSROOM=ai", "ASSIGNMENT=p2", "SUBMISSION_TAG=submit/1", "COMMIT_URL=c", "RELEASE_URL=r",
	}
	return command
}

func (f folder) checkClassroom50Result() {
	f.Helper()
	var result map[string]any
	f.must(json.Unmarshal([]byte(f.read("checkout/result.json")), &result))
	for key, want := range map[string]any{
		"schema": "classroom50/result/v1", "classroom": "ai", "submission": "submit/1", "review": "c",
		"score": 40.0, "max-score": 40.0,
	} {
		if result[key] != want {
			f.Errorf("%s is %v, want %v", key, result[key], want)
		}
	}
	if len(result) != 13 {
		f.Errorf("the schema requires 13 keys, and allows few more: got %v", result)
	}
}

func TestClassroom50DownloadsOnlyTheExportedProgram(t *testing.T) {
	f := newFolder(t, "")
	site := httptest.NewServer(http.FileServer(http.Dir(f.path("site"))))
	defer site.Close()
	address := site.URL + "/palestra"
	f.run(f.export("--classroom50", "--program-url", address), 0, "at "+address)

	f.run(f.classroom50("/usr/bin"), 1, "cannot download palestra from "+address, "404")

	f.write("site/palestra", "#!/bin/sh\ntouch "+f.path("ran"))
	f.run(f.classroom50("/usr/bin"), 1, "is not the palestra that this assignment was exported with")
	if f.has("ran") || f.has("checkout/result.json") {
		t.Error("a wrong program was run, or the student's own result file was left")
	}

	f.must(os.Remove(f.path("site/palestra")))
	f.must(os.Symlink(built.Palestra(t), f.path("site/palestra")))
	f.run(f.classroom50("/usr/bin"), 0)
	f.checkClassroom50Result()
}

func TestClassroom50WithNoAddressUsesTheRunnersProgram(t *testing.T) {
	f := newFolder(t, "")
	f.run(f.export("--classroom50"), 0, "needs palestra on the runner's PATH", "--program-url")
	f.run(f.classroom50(f.path("empty")), 1, "palestra is not on the PATH")
	f.run(f.classroom50(filepath.Dir(built.Palestra(t))+":/usr/bin"), 0)
	f.checkClassroom50Result()
}

func TestClassroom50RefusesWhatCouldNotRun(t *testing.T) {
	f := newFolder(t, "")
	for address, cause := range map[string]string{
		"example.edu/palestra":                    "must be a web address",
		"file:///palestra":                        "must be a web address",
		"https://ana:secret@example.edu/palestra": "no user or password",
	} {
		f.run(f.export("--classroom50", "--program-url", address), 2, cause)
	}

	weights := make([]byte, 6<<20)
	random := rand.NewChaCha8([32]byte{})
	for _, name := range []string{"one", "two"} {
		_, _ = random.Read(weights) // it cannot fail
		f.write("p2/"+name+"/agent.py", agent("pass"))
		f.write("p2/"+name+"/weights.dat", string(weights))
	}
	f.write("p2/assignment.yaml", "game: knights\ncases: [{points: 1, opponents: [./one, ./two]}]\n")
	f.must(os.Remove(f.path("p2/hidden.yaml")))
	f.run(f.export("--classroom50"), 2, "12.0 MiB compressed, and Classroom 50 takes 10")
}

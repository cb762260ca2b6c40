package course_test

import (
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/testkit/need"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	refereeservice "github.com/palestra-arena/palestra/services/referee"
)

const classSize = 300

// rush is a real server with a large class, and lab1 about to fall due.
type rush struct {
	*campus
	staff   string
	tokens  []string
	current atomic.Pointer[string] // the server's address
}

func newRush(t testing.TB, zip []byte) *rush {
	r := &rush{campus: newCampus(t)}
	r.restart()
	door := must(refereeservice.Knock(filepath.Join(r.folder, "data")))
	defer door.Close()
	var class strings.Builder
	class.WriteString("name,email\n")
	for i := range classSize {
		fmt.Fprintf(&class, "Student %d,s%[1]d@example.edu\n", i)
	}
	admin := courses.New(door)
	r.staff, r.tokens = enrol(t, admin, "ai", class.String())
	must(
		admin.Publish(
			t.Context(),
			&coursev1.PublishAssignmentRequest{
				Course:     "ai",
				Assignment: "lab1",
				Terms:      &coursev1.Terms{Due: fromNow(time.Hour)},
			},
			zip,
		),
	)
	return r
}

func (r *rush) restart() {
	r.kill()
	r.serve("data")
	r.current.Store(new(r.address))
}

// hand submits on a new connection, and tries again as the command does.
func (r *rush) hand(student int, archive []byte) (receipt *coursev1.Submission) {
	until(func() bool {
		conn := must(rpc.Dial(*r.current.Load(), nil, r.tokens[student]))
		defer conn.Close()
		var err error
		receipt, err = courses.New(conn).Hand(r.t.Context(), "ai", "lab1", "the only one", archive)
		if status.Code(err) == codes.Unavailable {
			return false
		} else if err != nil {
			r.t.Errorf("student %d: %v", student, err)
		}
		return true
	})
	return receipt
}

func TestADeadlineRushWithTheServerKilled(t *testing.T) {
	need.Long(t)
	t.Parallel()
	r := newRush(t, labZip())
	agents := []struct {
		archive []byte
		mark    float64
	}{{zipOf("agent.py", player), 30}, {zipOf("agent.py", crasher), 0}, {zipOf("bot.py", player), 30}}

	// The kill comes while some uploads are under way, and a third have not begun.
	receipts, received := make([]*coursev1.Submission, classSize), make(chan struct{}, classSize)
	var class sync.WaitGroup
	for i := range classSize {
		if i == 2*classSize/3 {
			for range classSize / 2 {
				<-received
			}
			r.restart()
		}
		class.Go(func() {
			receipts[i] = r.hand(i, agents[i%len(agents)].archive)
			received <- struct{}{}
		})
	}
	class.Wait()

	staff := dial(t, r.address, r.staff)
	marks := settled(t, staff).GetMarks()
	expect(t, "marks", len(marks), classSize)
	for i, mark := range marks {
		agent, who := agents[i%len(agents)], mark.GetStudent().GetId()
		expect(t, who+"'s submissions", mark.GetSubmissions(), 1)
		expect(t, who+"'s marked submission", mark.GetSubmissionId(), receipts[i].GetId())
		expect(t, who+"'s mark", courses.Points(mark.Score, 30), courses.Points(&agent.mark, 30))
		student := dial(t, r.address, r.tokens[i])
		expect(
			t,
			who+"'s receipt",
			courses.Receipt(must(student.Submission(t.Context(), receipts[i].GetId()))),
			courses.Receipt(receipts[i]),
		)
		files := must(
			courses.Download(t.Context(), student.GetFiles, &coursev1.GetFilesRequest{Id: receipts[i].GetId()}),
		)
		expect(t, who+"'s files", must(bundle.Open(files)).Sum(), receipts[i].GetSha256())
	}
}

// BenchmarkRush has a class upload 100 KiB each, all different, evenly over a minute,
// while the server's two cores grade. An upload is timed from dialling to the receipt.
func BenchmarkRush(b *testing.B) {
	var times []time.Duration
	var ungraded uint32
	for b.Loop() {
		r := newRush(
			b,
			zipOf("assignment.yaml", strings.Replace(lab, "steps: 3", "steps: 3000", 1), "hidden.yaml", hiddenLab),
		)
		taken, tick := make([]time.Duration, classSize), time.NewTicker(time.Minute/classSize)
		var class sync.WaitGroup
		for i := range classSize {
			<-tick.C
			class.Go(func() {
				archive := zipOf("agent.py", player, "weights.txt", strings.Repeat(rand.Text(), 100<<10/26))
				began := time.Now()
				r.hand(i, archive)
				taken[i] = time.Since(began)
			})
		}
		class.Wait()
		times = append(times, taken...)
		ungraded = must(
			dial(
				b,
				r.address,
				r.staff,
			).GetMarks(b.Context(), &coursev1.GetMarksRequest{Course: "ai", Assignment: "lab1"}),
		).GetPending()
		r.kill()
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds(), "p50-s")
	b.ReportMetric(times[len(times)*99/100].Seconds(), "p99-s")
	b.ReportMetric(float64(ungraded), "still-queued")
}

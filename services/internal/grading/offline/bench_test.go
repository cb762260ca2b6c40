//go:build linux

package offline_test

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/corpus"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

// BenchmarkClass grades light C++ players, all different, on the course's five maps: in
// the sandbox, from the sources to the reports, with replays of the two smaller maps.
func BenchmarkClass(b *testing.B) {
	need.Program(b, "g++")
	for _, students := range []int{20, 200} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			d := newWorkspace(b, map[string]string{
				"p2/assignment.yaml": "game: belkan\ncases: [{points: 4, maps: [mapa30.map, mapa50.map]}]",
				"p2/hidden.yaml":     secret + "cases: [{points: 6, maps: [mapa100.map, mapa100n.map, mapa100n2.map]}]",
			})
			for _, name := range corpus.CourseMaps() {
				terrain, err := os.ReadFile(corpus.Whole(b, "belkan/maps/"+name+".map"))
				d.must(err)
				d.write("p2/"+name+".map", string(terrain))
			}
			for i := range students {
				d.write(fmt.Sprint("class/", i, "/jugador.cpp"), fixture(b, "jugador.cpp"))
				d.write(
					fmt.Sprint("class/", i, "/jugador.hpp"),
					strings.Replace(fixture(b, "jugador.hpp"), "dice = 1", fmt.Sprint("dice = ", i), 1),
				)
			}
			program := built.Palestra(b)

			for b.Loop() {
				d.must(os.RemoveAll(d.path("out")))
				d.must(os.RemoveAll(d.path(".cache")))
				grade := d.command(program, "grade", "p2", "class", "--out", "out")
				d.must(grade.Start())
				peak := make(chan int)
				go func() { peak <- peakKiB(grade.Process.Pid) }()
				d.must(grade.Wait())
				b.ReportMetric(float64(<-peak)/1024, "peak-MiB")
				b.ReportMetric(
					(grade.ProcessState.UserTime()+grade.ProcessState.SystemTime()).Seconds()/float64(students),
					"cpu-s/submission",
				)
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*students), "s/submission")
			for student, m := range d.marks("out") {
				if m.Status != "ok" {
					b.Errorf("%s: %s (%s)", student, m, m.Note)
				}
			}
		})
	}
}

// peakKiB watches a process until it ends, and returns the most memory that it held
// itself. What wait reports is that of the largest compiler.
func peakKiB(pid int) (peak int) {
	highWater := regexp.MustCompile(`VmHWM:\s*(\d+)`)
	for ; ; time.Sleep(100 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprint("/proc/", pid, "/status"))
		match := highWater.FindSubmatch(status)
		if match == nil {
			return peak
		}
		peak, _ = strconv.Atoi(string(match[1]))
	}
}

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
	"github.com/palestra-arena/palestra/internal/testkit/cpuused"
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
			d.copyCourseMaps("p2")
			for i := range students {
				d.writeLightPlayer(fmt.Sprint("class/", i), i)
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

// BenchmarkGradeAgainstTheEngine grades one light C++ player on the course's five maps, with its
// build, its report and five replays. The first submission also pays for the code that a class
// shares. Both sides play one match at a time.
//
// PALESTRA_COURSE_ENGINE names the course's headless program, built with the same player.
func BenchmarkGradeAgainstTheEngine(b *testing.B) {
	engine := os.Getenv("PALESTRA_COURSE_ENGINE")
	if engine == "" {
		b.Skip("set PALESTRA_COURSE_ENGINE to run this benchmark")
	}
	maps := strings.Join(corpus.CourseMaps(), ".map, ") + ".map"
	d := newWorkspace(b, map[string]string{
		"p2/assignment.yaml": "game: belkan\ncases: [{points: 10, maps: [" + maps + "]}]",
	})
	d.copyCourseMaps("p2")
	d.writeLightPlayer("first/student", 1)
	d.writeLightPlayer("next/student", 2)
	built.Palestra(b)

	var first, next, inEngine time.Duration
	for b.Loop() {
		for _, folder := range []string{".cache", "first-out", "next-out"} {
			d.must(os.RemoveAll(d.path(folder)))
		}
		first += cpuused.By(func() { d.palestra("grade p2 first --as class --parallel 1 --out first-out") })
		next += cpuused.By(func() { d.palestra("grade p2 next --as class --parallel 1 --out next-out") })
		for _, name := range corpus.CourseMaps() {
			inEngine += cpuused.By(func() { d.must(d.command(engine, "p2/"+name+".map").Run()) })
		}
	}
	if got := d.marks("next-out")["student"]; got.Status != "ok" {
		b.Errorf("the mark is %s (%s)", got, got.Note)
	}
	b.ReportMetric(first.Seconds()/float64(b.N), "first-cpu-s")
	b.ReportMetric(next.Seconds()/float64(b.N), "next-cpu-s")
	b.ReportMetric(inEngine.Seconds()/float64(b.N), "engine-cpu-s")
	b.ReportMetric(float64(inEngine)/float64(first), "engine/first")
	b.ReportMetric(float64(inEngine)/float64(next), "engine/next")
}

func (d workspace) copyCourseMaps(folder string) {
	for _, name := range corpus.CourseMaps() {
		terrain, err := os.ReadFile(corpus.Whole(d, "belkan/maps/"+name+".map"))
		d.must(err)
		d.write(folder+"/"+name+".map", string(terrain))
	}
}

// writeLightPlayer writes a course's submission that wanders from its own random seed.
func (d workspace) writeLightPlayer(folder string, seed int) {
	d.write(folder+"/jugador.cpp", fixture(d, "jugador.cpp"))
	d.write(
		folder+"/jugador.hpp",
		strings.Replace(fixture(d, "jugador.hpp"), "dice = 1", fmt.Sprint("dice = ", seed), 1),
	)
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

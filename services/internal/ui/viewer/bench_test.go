package viewer_test

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer"
)

// BenchmarkReplay has master's 20,000 steps on the largest built-in map.
func BenchmarkReplay(b *testing.B) {
	record := play(b, belkanSpec("realm100", 20000, "master"), nil)
	url := export(b, record)

	b.Run("export", func(b *testing.B) {
		for b.Loop() {
			must(0, viewer.Export(b.Context(), games, io.Discard, record))
		}
		b.ReportMetric(float64(must(os.Stat(strings.TrimPrefix(url, "file://"))).Size())/1e6, "MB")
	})

	// From asking for the file until its first frame is on the screen.
	b.Run("open", func(b *testing.B) {
		tab := chromium.Tab(b)
		var times []float64
		for b.Loop() {
			tab.Open("about:blank")
			tab.Open(url)
			tab.Await(".match-page")
			times = append(
				times,
				browser.Eval[float64](
					tab,
					`new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))))`,
				),
			)
		}
		report(b, times)
	})

	// Far jumps to steps all over the match, with layout and both canvases' pixels.
	b.Run("seek", func(b *testing.B) {
		tab := open(b, url)
		var times []float64
		for b.Loop() {
			times = append(
				times,
				browser.Eval[float64](tab, fmt.Sprintf(`new Promise(requestAnimationFrame).then(() => {
				const began = performance.now();
				scrubber.value = %d;
				scrubber.dispatchEvent(new Event("input"));
				document.body.getBoundingClientRect();
				for (const canvas of [world, sheet]) canvas.getContext("2d").getImageData(0, 0, 1, 1);
				return performance.now() - began;
			})`, (len(times)+1)*12_347%20_000)),
			)
		}
		report(b, times)
	})
}

func report(b *testing.B, milliseconds []float64) {
	slices.Sort(milliseconds)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds[len(milliseconds)/2], "median-ms")
	b.ReportMetric(milliseconds[len(milliseconds)-1], "worst-ms")
}

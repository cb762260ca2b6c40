package viewer_test

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer"
	"github.com/palestra-arena/palestra/services/internal/ui/watch"
)

// snapshots returns a match's record after each number of steps, and its final one.
func snapshots(t *testing.T, spec *matchv1.Spec) (soFar []referee.Record, final *referee.Record) {
	final = play(t, spec, func(record referee.Record) { soFar = append(soFar, record) }, sloppy)
	return soFar, final
}

func openFeed(t *testing.T, feed *viewer.Feed, record *referee.Record) *browser.Tab {
	kind := must(games.Of(record.Header.GetSpec()))
	routes := watch.SinglePage(must(viewer.LivePage(kind, "live", viewer.Source{Events: "events"})))
	routes.Handle("/events", feed)
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	tab := chromium.Tab(t)
	tab.Open(server.URL)
	return tab
}

func TestLivePageFollowsTheMatch(t *testing.T) {
	soFar, final := snapshots(t, belkanSpec("valley30", 800, "sloppy"))
	feed := viewer.NewFeed(games)
	tab := openFeed(t, feed, final)
	for _, steps := range []int{0, 1, 400} {
		feed.Show(soFar[steps])
		awaitStep(tab, steps)
	}
	expectMaps(t, tab, final, 400)

	// Looking back does not stop the match from arriving.
	tab.Press(kb.ArrowLeft)
	feed.Show(soFar[600])
	tab.Until(`steps.textContent === "/ 600"`)
	expectPanel(t, tab, final, 399)
	tab.Click("#live")
	awaitStep(tab, 600)

	feed.Show(*final)
	awaitStep(tab, 800)
	expectPanel(t, tab, final, 800)
	expectMaps(t, tab, final, 800)
	if verdict := tab.Text("#verdict"); !strings.Contains(verdict, "% of the map") {
		t.Errorf("the verdict is %q", verdict)
	}
}

func TestLivePageStartsAgainAndFails(t *testing.T) {
	first, _ := snapshots(t, knightstest.Spec(1, seatFor("random"), seatFor("random")))
	second, final := snapshots(t, knightstest.Spec(2, seatFor("random"), seatFor("random")))
	feed := viewer.NewFeed(games)
	feed.Show(first[30])
	tab := openFeed(t, feed, final)
	awaitStep(tab, 30)

	feed.Show(second[5])
	awaitStep(tab, 5)
	expectBoard(t, tab, final, 5)
	expect(t, "moves in the list", len(tab.Texts("#moves tbody tr")), 5)

	feed.Fail(markup)
	expect(t, "the problem", tab.Text("#problem"), markup)
}

package viewer_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/gametest"
	"github.com/palestra-arena/palestra/services/internal/ui/viewer"
	"github.com/palestra-arena/palestra/services/internal/ui/watch"
)

// pickingSeat always plays the legal move at one index. It keeps the views that it is sent.
type pickingSeat struct {
	index     int
	note      string
	crashTurn uint32 // 0 for never

	observation *agentv1.Observation
	views       []map[string]any
}

func (s *pickingSeat) Send(_ context.Context, message *agentv1.RefereeMessage) error {
	s.observation = message.GetObservation()
	if s.observation != nil {
		s.views = append(s.views, s.observation.GetCustom().GetView().GetStructValue().AsMap())
	}
	return nil
}

func (s *pickingSeat) Receive(context.Context) (*agentv1.AgentMessage, error) {
	if s.observation == nil {
		return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Ready{Ready: &agentv1.Ready{}}}, nil
	}
	if s.observation.GetTurn() == s.crashTurn {
		return nil, referee.Fail(referee.StatusCrashed, "it gave up")
	}
	move := &agentv1.CustomMove{Move: s.observation.GetCustom().GetLegalMoves()[s.index]}
	action := &agentv1.Action{Turn: s.observation.GetTurn(), Note: s.note, Move: &agentv1.Action_Custom{Custom: move}}
	return &agentv1.AgentMessage{Kind: &agentv1.AgentMessage_Action{Action: action}}, nil
}

func (*pickingSeat) Close() {}

// table is a batch.Player for one match among given seats.
type table struct {
	kind  game.Kind
	seats []referee.Seat
}

func (p table) Play(ctx context.Context, spec *matchv1.Spec, progress func(referee.Record)) (*referee.Record, error) {
	began := time.Now()
	return referee.Play(ctx, referee.Match{
		ID: "toy", Spec: spec, Game: must(p.kind.Start(ctx, spec)), Seats: p.seats, Progress: progress,
		Now: func() time.Duration { return time.Since(began) },
	})
}

func toySpec(kind game.Kind, rounds float64, names ...string) *matchv1.Spec {
	var entrants []*matchv1.Seat
	for _, name := range names {
		entrants = append(entrants, seatFor(name))
	}
	spec := game.Series{Kind: kind, Scenario: must(game.DefaultScenario(kind)), Seed: 7}.Spec(0, entrants...)
	spec.GetCustom().GetSettings().GetFields()["rounds"] = structpb.NewNumberValue(rounds)
	return spec
}

func openToy(t *testing.T, kind game.Kind, spec *matchv1.Spec, seats ...referee.Seat) *browser.Tab {
	if testing.Short() {
		t.Skip("a browser takes too long for -short")
	}
	record := must(table{kind: kind, seats: seats}.Play(t.Context(), spec, nil))
	return open(t, exportOf(t, game.Catalog{kind}, record))
}

func expectTexts(t *testing.T, tab *browser.Tab, selector string, want ...string) {
	t.Helper()
	expect(t, selector, fmt.Sprintf("%q", tab.Texts(selector)), fmt.Sprintf("%q", want))
}

func TestGeneralReplayOfRivals(t *testing.T) {
	kind := gametest.Harvest{}
	tab := openToy(t, kind, toySpec(kind, 60, "ana", "ben", "cai"),
		&pickingSeat{index: 0}, &pickingSeat{index: 2, note: "all of them"}, &pickingSeat{index: 1})
	expectTexts(t, tab, "h1", "ana vs ben vs cai")
	expectTexts(t, tab, "#verdict", "ben (player 2) wins on apples")
	expectTexts(t, tab, "#next-view pre", "[0,0,0]")

	for _, c := range []struct {
		step            int
		who, view, move string
		notes, apples   []string
	}{
		{180, "3 cai", "[60,180,118]", "2", nil, []string{"60", "180", "120"}},
		{5, "2 ben", "[2,3,2]", "3", []string{"all of them"}, []string{"2", "6", "2"}},
		{1, "1 ana", "[0,0,0]", "1", nil, []string{"1", "0", "0"}},
	} {
		scrub(tab, c.step)
		expectTexts(t, tab, "#turn .who", c.who)
		expectTexts(t, tab, "#view dt, #view pre", "apples", c.view)
		expectTexts(t, tab, "#move", c.move)
		expectTexts(t, tab, "#note", c.notes...)
		expectTexts(t, tab, ".graph b", c.apples...)
		expectTexts(t, tab, "#moves [aria-current] :is(td:first-child, .move)", fmt.Sprint(c.step), c.move)
	}
	tab.Click("#moves tbody tr:nth-child(3)")
	awaitStep(tab, 3)
}

func TestGeneralReplayOfATeamThatFails(t *testing.T) {
	kind := gametest.Signal{}
	sender := &pickingSeat{index: 4}
	tab := openToy(t, kind, toySpec(kind, 3, "pair"), sender, &pickingSeat{index: 9, crashTurn: 3})
	expect(t, "the title", browser.Eval[string](tab, "document.title"), "pair on rounds3 · Palestra")
	expect(t, "the step at which it opens", shownStep(tab), 5)
	expectTexts(t, tab, "#verdict", "0 hits, 2 misses")
	expectTexts(t, tab, ".graph h2, .graph b", "Hits", "0", "Misses", "2")
	expectTexts(t, tab, "#turn h2", "Turn 6 was not played", "Turn 5")
	expectTexts(t, tab, "#next-view pre", "4")
	expectTexts(t, tab, "#turn .caption:first-child .muted", "its turn 3")
	for round, view := range sender.views {
		scrub(tab, 2*round+1)
		expectTexts(t, tab, "#view pre", fmt.Sprint(view["digit"]))
	}
}

// oddHarvest is Harvest with markup in its words and views, no list of legal moves if
// unlisted is set, and a metric that is negative and has a fraction.
type oddHarvest struct {
	gametest.Harvest
	unlisted bool
}

func (k oddHarvest) Info() game.Info {
	info := k.Harvest.Info()
	info.Metrics[0].Noun.Many = markup
	info.Endings["last_round"] = markup
	return info
}

func (k oddHarvest) Start(ctx context.Context, spec *matchv1.Spec) (game.Instance, error) {
	match, err := k.Harvest.Start(ctx, spec)
	return oddMatch{Instance: match, unlisted: k.unlisted}, err
}

type oddMatch struct {
	game.Instance
	unlisted bool
}

func (m oddMatch) Observe(observation *agentv1.Observation) {
	m.Instance.Observe(observation)
	observation.GetCustom().View = must(structpb.NewValue(map[string]any{markup: []any{markup, "x.o"}}))
	if m.unlisted {
		observation.GetCustom().LegalMoves = nil
	}
}

func (m oddMatch) Result(failed []bool) *matchv1.Result {
	result := m.Instance.Result(failed)
	for _, seat := range result.GetSeats() {
		seat.Metrics["apples"] *= -5_000_000_000.25
	}
	return result
}

func TestGeneralReplayKeepsTextAndNumbers(t *testing.T) {
	kind := oddHarvest{}
	tab := openToy(t, kind, toySpec(kind, 1, markup, "ben", "cai"),
		&pickingSeat{index: 2, note: markup}, &pickingSeat{}, &pickingSeat{})
	tab.Press(kb.ArrowRight)
	expectTexts(t, tab, "#note, #view dt, #view pre, .graph h2", markup, markup, markup+"\nx.o", markup)
	expectTexts(t, tab, "#verdict", markup+" (player 1) wins "+markup)
	expectTexts(t, tab, "#metric0-1, .scale :last-child", "-15,000,000,000.75", "-15,000,000,000.75")
	expect(t, "images", len(tab.Texts("img")), 0)
	tab.Resize(360, 700)
	expect(t, "the width on a phone", browser.Eval[int](tab, "document.documentElement.scrollWidth"), 360)
}

// playOnPage starts a match in which a person has each seat that is nil, and opens its page.
func playOnPage(t *testing.T, kind game.Kind, spec *matchv1.Spec, seats ...referee.Seat) *browser.Tab {
	tab := chromium.Tab(t)
	live := must(watch.NewLive(kind, spec))
	for i := range seats {
		if seats[i] == nil {
			seats[i] = live.HumanSeat()
		}
	}
	server := httptest.NewServer(live)
	t.Cleanup(server.Close)
	ended := make(chan error)
	go func() {
		_, err := live.Showing(table{kind: kind, seats: seats}).Play(t.Context(), spec, nil)
		ended <- err
	}()
	t.Cleanup(func() { expect(t, "the match's error", <-ended, nil) })
	tab.Open(server.URL)
	return tab
}

func TestHumanPicksLegalMovesInAnOpenGame(t *testing.T) {
	kind := gametest.Harvest{}
	tab := playOnPage(t, kind, toySpec(kind, 3, "ana", "human", "cai"), &pickingSeat{}, nil, &pickingSeat{})
	tab.Await("#choices button:enabled")
	expectTexts(t, tab, "#choices button", "1", "2", "3")
	expectTexts(t, tab, "#asked-view pre", "[1,0,0]")
	tab.Click("#choices button:nth-child(3)")

	// The match is shown as it goes.
	awaitStep(tab, 4)
	tab.Await("#choices button:enabled")
	expectTexts(t, tab, "#moves .move", "1", "3", "1", "1")
	expectTexts(t, tab, "#asked-view pre", "[2,3,1]")
	browser.Eval[any](tab, "window.confirm = () => true, true")
	tab.Click("#resign")
	tab.Await("#viewer[data-state=finished]")
	expectTexts(t, tab, "#verdict", "ana (player 1) wins by forfeit")
}

func TestHumanSeesOnlyTheViewInAClosedGame(t *testing.T) {
	kind := gametest.Signal{}
	tab := playOnPage(t, kind, toySpec(kind, 2, "human"), &pickingSeat{index: 6}, nil)
	for range 2 {
		tab.Await("#choices button:enabled")
		expectTexts(t, tab, "#prompt h2, #asked-view pre", "2 Your move, player 2", "6")
		expect(t, "frames have arrived", browser.Eval[bool](tab, `"state" in viewer.dataset`), false)
		tab.Click("#choices button:nth-child(9)")
	}
	tab.Await("#viewer[data-state=finished]")
	expectTexts(t, tab, "#moves .move", "6", "8", "6", "8")
}

func TestHumanTypesMovesThatAreNotListed(t *testing.T) {
	kind := oddHarvest{unlisted: true}
	tab := playOnPage(t, kind, toySpec(kind, 1, "human", "human", "human"), nil, nil, nil)
	for _, move := range []string{"many", "3", "2", "1"} {
		tab.Await("#typed input:enabled")
		expect(t, "a refusal is shown", browser.Eval[bool](tab, "refusal.checkVisibility()"), move == "3")
		tab.Fill("#typed input", move)
		tab.Click("#typed button")
	}
	tab.Await("#viewer[data-state=finished]")
	expectTexts(t, tab, "#moves .move", "3", "2", "1")
}

func TestPageCarriesOnlyItsOwnGame(t *testing.T) {
	for _, kind := range games {
		_, hasOwnRenderer := kind.(viewer.Renderer)
		shown := must(viewer.LivePage(kind, "live", viewer.Source{}))
		text := strings.ToLower(shown.Script + shown.Style)
		for _, name := range []string{"knight", "belkan"} {
			want := hasOwnRenderer && strings.HasPrefix(kind.Info().Name, name)
			expect(t, fmt.Sprintf("the page of %s has %q", kind.Info().Name, name), strings.Contains(text, name), want)
		}
	}
}

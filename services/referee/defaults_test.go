package referee_test

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/belkan"
	"github.com/palestra-arena/palestra/services/internal/client/remote"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/belkantest"
	"github.com/palestra-arena/palestra/services/internal/game/belkan/maps"
	"github.com/palestra-arena/palestra/services/internal/game/builtin"
)

func specFromJSON(t *testing.T, text string) *matchv1.Spec {
	t.Helper()
	spec := new(matchv1.Spec)
	if err := protojson.Unmarshal([]byte(text), spec); err != nil {
		t.Fatal(err)
	}
	return spec
}

func TestTheDocumentedCallPlaysWhatPlayWould(t *testing.T) {
	page := must(os.ReadFile(filepath.Join(built.Root(), "docs", "operator", "server.md")))(t)
	call := regexp.MustCompile(`(?s)-d '(.*?)' .*?(palestra\S+/CreateMatch)`).FindSubmatch(page)
	if call == nil {
		t.Fatal("the page has no call of CreateMatch")
	}
	request, response := new(refereev1.CreateMatchRequest), new(refereev1.CreateMatchResponse)
	if err := protojson.Unmarshal(call[1], request); err != nil {
		t.Fatal(err)
	}
	s := open(t)
	if err := s.dial(s.token("ana", "player")).Invoke(t.Context(), "/"+string(call[2]), request, response); err != nil {
		t.Fatal(err)
	}

	kind := must(builtin.Catalog().Named("belkan"))(t)
	seat := &matchv1.Seat{Name: "reactive", Agent: "reactive", Clock: kind.Info().Clock()}
	want := belkantest.Spec(1, belkan.Missions, "lakes50", must(maps.Load("lakes50"))(t).Rows, seat)
	var got *matchv1.Spec
	keepSpec := func(_ *refereev1.Match, soFar referee.Record) { got = cmp.Or(soFar.Header.GetSpec(), got) }
	match := must(remote.Follow(t.Context(), s.client, response.GetMatch().GetId(), keepSpec))(t)
	if match.GetResult().GetSteps() != belkan.Steps || !proto.Equal(got, want) {
		t.Errorf("got %v from\n%v\nwant a whole match from\n%v", match, got, want)
	}
}

func TestEveryBuiltInGameHasTheDefaultsOfPlay(t *testing.T) {
	for _, kind := range builtin.Catalog() {
		info := kind.Info()
		setUp := `"` + info.Name + `": {}`
		if game.DefinitionOf(kind) != nil {
			setUp = `"custom": {"game": "` + info.Name + `"}`
		}
		got := specFromJSON(t, `{"seed": 7, `+setUp+`}`)
		var entrants []*matchv1.Seat
		for range info.Entrants() {
			got.Seats = append(got.Seats, &matchv1.Seat{Agent: "random"})
			entrants = append(entrants, &matchv1.Seat{Name: "random", Agent: "random", Clock: info.Clock()})
		}
		series := game.Series{Kind: kind, Scenario: must(game.DefaultScenario(kind))(t), Seed: 7, UsualStart: true}
		want := series.Spec(0, entrants...)
		if err := builtin.Catalog().Complete(got); err != nil || !proto.Equal(got, want) {
			t.Errorf("%s (%v): got\n%v\nwant\n%v", info.Name, err, got, want)
		}

		// A spec that can be played as it is keeps its zeros.
		want.Seed, want.Seats[0].Seed, want.Seats[0].Clock.MarginSeconds = 0, 0, 0
		got = proto.CloneOf(want)
		if err := builtin.Catalog().Complete(got); err != nil || !proto.Equal(got, want) {
			t.Errorf("%s (%v): a whole spec became\n%v", info.Name, err, got)
		}
	}
}

func TestAShortSpecIsRefusedWithWhatItLacks(t *testing.T) {
	s := open(t, noWorker)
	const seat = `"seats": [{"agent": "random"}]`
	for text, want := range map[string]string{
		`{` + seat + `}`: "sets up no game",
		`{"belkan": {}}`: "has 1 seats, not 0",
		`{` + seat + `, "belkan": {"map_name": "defaults_test.go"}}`:              "no built-in map",
		`{` + seat + `, "custom": {"game": "belkan"}}`:                            `"belkan": {}`,
		`{` + seat + `, "belkan": {}, "history": [{"belkan": {"action": "up"}}]}`: "move 1 is refused",
	} {
		_, err := s.client.CreateMatch(t.Context(), &refereev1.CreateMatchRequest{Spec: specFromJSON(t, text)})
		refused(t, text, codes.InvalidArgument, err)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestAServerPlaysOnFromAPosition(t *testing.T) {
	record := open(t).play(specFromJSON(t, `{"seats": [{"agent": "random"}], "belkan": {"steps": 5},
		"history": [{"belkan": {"action": "throw"}}, {"belkan": {"action": "pop"}}]}`))
	var actions []string
	for _, step := range record.Steps(0) {
		actions = append(actions, step.GetAction().GetBelkan().GetAction())
	}
	if len(actions) != 5 || actions[0] != "throw" || actions[1] != "pop" {
		t.Errorf("got the actions %q", actions)
	}
}

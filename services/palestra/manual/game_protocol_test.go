package manual

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/reflect/protoreflect"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	"github.com/palestra-arena/palestra/services/internal/format/jsonlines"
	"github.com/palestra-arena/palestra/services/internal/game/picture"
	"github.com/palestra-arena/palestra/services/internal/game/protocol"
)

const protocolPage = "docs/teacher/game-protocol.md"

// blockOf returns the first code block of a kind on the protocol's page.
func blockOf(t *testing.T, kind string) string {
	t.Helper()
	for _, block := range codeBlock.FindAllStringSubmatch(source(t, protocolPage), -1) {
		if block[1] == kind {
			return block[2]
		}
	}
	t.Fatalf("the page has no block of %s", kind)
	return ""
}

func TestTheProtocolPagesGamePlaysAsItsTranscriptSays(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	expect(
		t,
		r.follow(section(t, protocolPage, "A whole game")),
		`auction is ready to be played`,
		`replays to its result`,
	)

	var answers strings.Builder
	for line := range strings.Lines(blockOf(t, "transcript")) {
		direction, text := line[0], line[2:]
		if direction == '>' {
			answers.WriteString(text)
			continue
		}
		r.appendTo("questions", text)
		message := new(gamev1.RefereeMessage)
		_, err := jsonlines.DecodeInto([]byte(text), message)
		if err != nil || string(jsonlines.Append(nil, message)) != text {
			t.Errorf("the referee would not write %s (%v)", text, err)
		}
	}
	if got := r.run("python3 auction/game.py <questions"); got != answers.String() {
		t.Errorf("the game says\n%swhere the page has\n%s", got, &answers)
	}
}

func TestTheProtocolPagesFrameCanBeDrawn(t *testing.T) {
	message, err := protocol.Decode([]byte(`{"state": {"frame": ` + blockOf(t, "json") + `}}`))
	if err == nil {
		err = picture.Check(message.GetState().GetFrame())
	}
	if err != nil {
		t.Error(err)
	}
}

func TestTheProtocolPageHasEveryField(t *testing.T) {
	text := source(t, protocolPage)
	var visit func(protoreflect.MessageDescriptor)
	visit = func(message protoreflect.MessageDescriptor) {
		if message == nil || message.ParentFile().Package() == "google.protobuf" {
			return
		}
		for i := range message.Fields().Len() {
			field := message.Fields().Get(i)
			if !message.IsMapEntry() && !strings.Contains(text, "`"+string(field.Name())+"`") {
				t.Errorf("%s is not described", field.FullName())
			}
			visit(field.Message())
		}
	}
	visit(new(gamev1.RefereeMessage).ProtoReflect().Descriptor())
	visit(new(gamev1.GameMessage).ProtoReflect().Descriptor())
}

package grpcgame_test

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/palestra-arena/palestra/clients/go/game"
	"github.com/palestra-arena/palestra/clients/go/game/grpcgame"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
)

// tally is a game that adds up its moves, from its seed.
type tally struct{ sum int }

func (t *tally) ToAct() int                { return 1 }
func (t *tally) View() any                 { return t.sum }
func (t *tally) LegalMoves() []int         { return []int{1, 2} }
func (t *tally) Apply(n int, _ *rand.Rand) { t.sum += n }
func (t *tally) Result() game.Result       { return game.Result{} }

func TestEachStreamHoldsItsOwnMatch(t *testing.T) {
	definition := game.Define(func(start game.Start, _ struct{}) (*tally, error) {
		return &tally{sum: int(start.Seed)}, nil
	})
	address := "unix:" + filepath.Join(t.TempDir(), "s")
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- grpcgame.Serve(ctx, address, definition, "name: tally") }()
	defer func() {
		stop()
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	}()
	connection, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()

	say := func(stream gamev1.GameService_PlayClient, message *gamev1.RefereeMessage) float64 {
		if err := stream.Send(&gamev1.PlayRequest{Message: message}); err != nil {
			t.Fatal(err)
		}
		answer, err := stream.Recv()
		if err != nil {
			t.Fatal(err)
		}
		return answer.GetMessage().GetState().GetView().GetNumberValue()
	}
	streams := map[uint32]gamev1.GameService_PlayClient{}
	for _, seed := range []uint32{10, 20} {
		if streams[seed], err = gamev1.NewGameServiceClient(connection).Play(ctx, grpc.WaitForReady(true)); err != nil {
			t.Fatal(err)
		}
		say(
			streams[seed],
			&gamev1.RefereeMessage{Kind: &gamev1.RefereeMessage_Begin{Begin: &gamev1.Begin{Seats: 1, Seed: seed}}},
		)
	}
	described, err := gamev1.NewGameServiceClient(connection).Describe(ctx, &gamev1.DescribeRequest{})
	if described.GetGameYaml() != "name: tally" {
		t.Errorf("it describes itself as %v, %v", described, err)
	}
	for seed, stream := range streams {
		apply := &gamev1.Apply{Seat: 1, Move: structpb.NewNumberValue(2)}
		sum := say(stream, &gamev1.RefereeMessage{Kind: &gamev1.RefereeMessage_Apply{Apply: apply}})
		if sum != float64(seed+2) {
			t.Errorf("the match of seed %d is at %v", seed, sum)
		}
	}
}

package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/internal/rpc"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
)

// stream is a Link over GameService's Play, for one match.
type stream struct {
	client gamev1.GameServiceClient
	play   gamev1.GameService_PlayClient // opened by the first Ask
	cancel context.CancelCauseFunc
	ctx    context.Context //nolint:containedctx // a gRPC stream lasts as long as its context
}

// NewStream returns a link to a game's service. It dials when it is first asked.
func NewStream(conn grpc.ClientConnInterface) Link {
	ctx, cancel := context.WithCancelCause(context.Background())
	return &stream{client: gamev1.NewGameServiceClient(conn), ctx: ctx, cancel: cancel}
}

func (s *stream) Ask(
	ctx context.Context,
	message *gamev1.RefereeMessage,
	limit time.Duration,
) (*gamev1.GameMessage, error) {
	timer := time.AfterFunc(limit, func() { s.cancel(lateError(limit)) })
	defer timer.Stop()
	defer context.AfterFunc(ctx, func() { s.cancel(context.Cause(ctx)) })()
	if s.play == nil {
		var err error
		if s.play, err = s.client.Play(s.ctx, grpc.MaxCallRecvMsgSize(rpc.MaxMessageBytes)); err != nil {
			return nil, s.explain(err)
		}
	}
	_ = s.play.Send(&gamev1.PlayRequest{Message: message}) // if the stream has ended, receiving says why
	answer, err := s.play.Recv()
	if err != nil {
		return nil, s.explain(err)
	}
	return answer.GetMessage(), nil
}

// explain says in plain words why the stream has ended.
func (s *stream) explain(err error) error {
	switch {
	case s.ctx.Err() != nil:
		return context.Cause(s.ctx)
	case errors.Is(err, io.EOF):
		return errors.New("its service closed the stream")
	case status.Code(err) == codes.Unavailable:
		return fmt.Errorf("%w: %s", errUnreachable, rpc.DialProblem(err))
	case status.Code(err) == codes.Unimplemented:
		return errors.New("its address does not serve palestra.game.v1.GameService")
	}
	return fmt.Errorf("its service failed: %s", plain.Line(status.Convert(err).Message(), maxCauseBytes))
}

func (*stream) Log() string { return "" }

func (s *stream) Release(bool) {
	if s.play != nil {
		_ = s.play.CloseSend()
	}
	s.cancel(nil)
}

// Package join is an agent's end of a referee's lobby: it dials in with a ticket, and
// plays match after match.
package join

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/internal/rpc"
	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	"github.com/palestra-arena/palestra/referee"
)

const (
	// redialPause is short, since the agent's clock may be running.
	redialPause     = 100 * time.Millisecond
	maxFailureBytes = 1000
	// readAhead is more than a referee sends before it waits for an answer.
	readAhead = 8
)

// Answerer is an agent that plays one match after another, and can resume one.
type Answerer func(context.Context, *agentv1.RefereeMessage) (*agentv1.AgentMessage, error)

// Run plays until the connection's ticket has no more matches, and waits out a referee
// that cannot be reached. It tells the user what is going on through say.
func Run(ctx context.Context, conn *grpc.ClientConn, answer Answerer, say func(string)) error {
	ctx = metadata.AppendToOutgoingContext(ctx, rpc.ProcessKey, rand.Text())
	for complained := ""; ; {
		err := attend(
			ctx,
			agentv1.NewLobbyServiceClient(conn),
			answer,
			func(news string) { complained = ""; say(news) },
		)
		switch code := status.Code(err); {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
			continue
		case code == codes.OutOfRange:
			return nil
		case code == codes.Unauthenticated, code == codes.Aborted, code == codes.Unimplemented:
			return errors.New(status.Convert(err).Message())
		}
		problem, final := rpc.RefereeProblem(err)
		if final {
			return fmt.Errorf("cannot use the referee at %s: %s", conn.Target(), problem)
		}
		if problem != complained {
			complained = problem
			say(fmt.Sprintf("Waiting for the referee at %s: %s", conn.Target(), problem))
		}
		select {
		case <-ctx.Done():
		case <-time.After(redialPause):
		}
	}
}

// attend holds one stream to its end.
func attend(ctx context.Context, client agentv1.LobbyServiceClient, answer Answerer, say func(string)) error {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	stream, err := client.Join(ctx)
	if err != nil {
		return err
	}
	// Reading goes on while the agent thinks, so that the end of the match stops it.
	thinking, stopThinking := context.WithCancel(ctx)
	defer stopThinking()
	inbox := make(chan *agentv1.JoinResponse, readAhead)
	var last error
	go func() {
		defer close(inbox)
		last = read(ctx, stream, inbox, stopThinking)
	}()

	for response := range inbox {
		if end := response.GetMessage().GetEnd(); end != nil {
			say(describe(end))
			_, _ = answer(ctx, response.GetMessage()) // it is too late to fail
		} else if request := reply(thinking, response, answer); request != nil {
			_ = stream.Send(request) // receiving will say what is wrong
		}
	}
	return last
}

func read(
	ctx context.Context,
	stream agentv1.LobbyService_JoinClient,
	inbox chan<- *agentv1.JoinResponse,
	onEnd func(),
) error {
	for {
		response, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if response.GetMessage().GetEnd() != nil {
			onEnd()
		}
		select {
		case inbox <- response:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// reply returns what to send for a response, if anything.
func reply(ctx context.Context, response *agentv1.JoinResponse, answer Answerer) *agentv1.JoinRequest {
	if ping := response.GetPing(); ping != nil {
		return &agentv1.JoinRequest{Kind: &agentv1.JoinRequest_Pong{Pong: ping}}
	}
	switch message, err := answer(ctx, response.GetMessage()); {
	case ctx.Err() != nil:
	case err != nil:
		cause := err.Error()
		if failure, ok := errors.AsType[*referee.Failure](err); ok {
			cause = failure.Cause
		}
		return &agentv1.JoinRequest{Kind: &agentv1.JoinRequest_Failure{Failure: plain.Line(cause, maxFailureBytes)}}
	case message != nil:
		return &agentv1.JoinRequest{Kind: &agentv1.JoinRequest_Message{Message: message}}
	}
	return nil
}

func describe(end *agentv1.End) string {
	text := "A match has ended: " + end.GetOutcome()
	if end.GetOutcome() == referee.OutcomeNone {
		text = "A match has ended"
	}
	for _, name := range slices.Sorted(maps.Keys(end.GetMetrics())) {
		text += fmt.Sprintf(", %s %.4g", name, end.GetMetrics()[name])
	}
	if end.GetCause() != "" {
		text += fmt.Sprintf("; %s: %s", end.GetStatus(), end.GetCause())
	}
	return plain.Line(text, 2*maxFailureBytes)
}

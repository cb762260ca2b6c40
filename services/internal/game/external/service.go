package external

import (
	"context"
	"crypto/tls"
	"fmt"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/palestra-arena/palestra/internal/rpc"
	"github.com/palestra-arena/palestra/internal/trust"
	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
)

const describeTimeout = 10 * time.Second

// IsService reports whether a game's name, or a definition's program, is the address of a service.
func IsService(address string) bool {
	return strings.HasPrefix(address, "grpc://") || strings.HasPrefix(address, "grpcs://")
}

// Dial returns a connection to a game's service.
func Dial(address string) (*grpc.ClientConn, error) {
	scheme, target, _ := strings.Cut(address, "://")
	var secure *tls.Config
	if scheme == "grpcs" {
		var err error
		if secure, err = trust.SignedBy(""); err != nil {
			return nil, err
		}
	}
	return rpc.Dial(target, secure, "")
}

// ReadService asks a service what its game is.
func ReadService(ctx context.Context, address string) (*Kind, error) {
	conn, err := Dial(address)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	ctx, cancel := context.WithTimeout(ctx, describeTimeout)
	defer cancel()
	answer, err := gamev1.NewGameServiceClient(conn).Describe(ctx, &gamev1.DescribeRequest{})
	if status.Code(err) == codes.Unimplemented {
		return nil, fmt.Errorf("%s does not describe a game: write a %s with the line service: %s, and give its folder",
			address, FileName, address)
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be asked for its game: %s", address, rpc.DialProblem(err))
	}
	m, err := readManifest(address+"/"+FileName, []byte(answer.GetGameYaml()))
	if err != nil {
		return nil, err
	}
	m.Interface = nil // it is made of files
	setup, err := m.setup(address, nil)
	if err != nil {
		return nil, err
	}
	return &Kind{Defined: game.Defined{Setup: setup}, manifest: m}, nil
}

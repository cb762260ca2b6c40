package servercmd

import (
	"context"

	"google.golang.org/grpc"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

// Token is `palestra token`.
type Token struct {
	Create tokenCreateCommand `cmd:"" help:"Make a token, and print it once."`
	List   tokenListCommand   `cmd:"" help:"List the valid tokens."`
	Revoke tokenRevokeCommand `cmd:"" help:"End a token at once."`
}

// Help returns the details and examples for --help.
func (Token) Help() string {
	return `On the server's machine these need no token: they use its data folder.

Example:
  palestra token create lab-1 --role worker`
}

type tokenCreateCommand struct {
	Name string `arg:"" help:"Whose it is. A player's own entrant in a tournament has the same name."`
	Role string `default:"player" enum:"admin,worker,player" help:"admin, worker or player."`
	flags.Referee
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (tokenCreateCommand) Help() string { return Token{}.Help() }

func (t *tokenCreateCommand) Run(ctx context.Context, c *console.Console) error {
	return t.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		request := &refereev1.CreateTokenRequest{Name: t.Name, Role: t.Role}
		created, err := refereev1.NewAdminServiceClient(conn).CreateToken(ctx, request)
		if err != nil {
			return err
		}
		if t.Server == "" && !t.JSON {
			c.Say("This token is for the server whose data folder is %s.", t.Data)
		}
		if created.GetPin() != "" && !t.JSON {
			c.Say("Use it with --pin %s", created.GetPin())
		}
		return c.PrintResponse(t.JSON, created, created.GetSecret()+"\n")
	})
}

type tokenListCommand struct {
	flags.Referee
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (tokenListCommand) Help() string {
	return `Example:
  palestra token list --data /var/lib/palestra`
}

func (t *tokenListCommand) Run(ctx context.Context, c *console.Console) error {
	return t.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		all := &refereev1.ListTokensResponse{}
		request := &refereev1.ListTokensRequest{}
		for {
			page, err := refereev1.NewAdminServiceClient(conn).ListTokens(ctx, request)
			if err != nil {
				return err
			}
			all.Tokens = append(all.Tokens, page.GetTokens()...)
			request.PageToken = page.GetNextPageToken()
			if request.GetPageToken() == "" {
				return c.PrintResponse(t.JSON, all, terminal.Tokens(all.GetTokens()))
			}
		}
	})
}

type tokenRevokeCommand struct {
	Name string `arg:"" help:"The token's name."`
	flags.Referee
}

// Help returns the details and examples for --help.
func (tokenRevokeCommand) Help() string {
	return `Example:
  palestra token revoke lab-1`
}

func (t *tokenRevokeCommand) Run(ctx context.Context, c *console.Console) error {
	return t.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		_, err := refereev1.NewAdminServiceClient(conn).RevokeToken(ctx, &refereev1.RevokeTokenRequest{Name: t.Name})
		return err
	})
}

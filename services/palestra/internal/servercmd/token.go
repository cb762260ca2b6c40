package servercmd

import (
	"context"

	"google.golang.org/grpc"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/ui/terminal"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

type Token struct {
	Create tokenCreateCommand `cmd:"" help:"Make a token, and print it once."`
	List   tokenListCommand   `cmd:"" help:"List the valid tokens."`
	Revoke tokenRevokeCommand `cmd:"" help:"End a token at once."`
}

func (Token) Help() string {
	return `On the server's machine these need no token: they go by its data folder.

Example:
  palestra token create lab-1 --role worker`
}

type tokenCreateCommand struct {
	Name string `arg:"" help:"Whose it is. A player's own entrant in a tournament has the same name."`
	Role string `default:"player" enum:"admin,worker,player" help:"admin, worker or player."`
	flags.Referee
	JSON bool `help:"Print JSON."`
}

func (tokenCreateCommand) Help() string { return Token{}.Help() }

func (t *tokenCreateCommand) Run(ctx context.Context, c *console.Console) error {
	return t.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		made, err := refereev1.NewAdminServiceClient(conn).CreateToken(ctx, &refereev1.CreateTokenRequest{Name: t.Name, Role: t.Role})
		if err != nil {
			return err
		}
		if made.GetPin() != "" && !t.JSON {
			c.Say("Use it with --pin %s", made.GetPin())
		}
		return c.PrintResponse(t.JSON, made, made.GetSecret()+"\n")
	})
}

type tokenListCommand struct {
	flags.Referee
	JSON bool `help:"Print JSON."`
}

func (tokenListCommand) Help() string {
	return `Example:
  palestra token list --data /var/lib/palestra`
}

func (t *tokenListCommand) Run(ctx context.Context, c *console.Console) error {
	return t.WithConnection(ctx, c, func(conn *grpc.ClientConn) error {
		all := &refereev1.ListTokensResponse{}
		for request := (&refereev1.ListTokensRequest{}); ; {
			page, err := refereev1.NewAdminServiceClient(conn).ListTokens(ctx, request)
			if err != nil {
				return err
			}
			all.Tokens = append(all.Tokens, page.GetTokens()...)
			if request.PageToken = page.GetNextPageToken(); request.GetPageToken() == "" {
				return c.PrintResponse(t.JSON, all, terminal.Tokens(all.GetTokens()))
			}
		}
	})
}

type tokenRevokeCommand struct {
	Name string `arg:"" help:"The token's name."`
	flags.Referee
}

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

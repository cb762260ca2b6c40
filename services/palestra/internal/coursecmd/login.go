package coursecmd

import (
	"bufio"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

// Login is `palestra login`.
type Login struct {
	Server string `arg:"" optional:"" help:"The course's server, as HOST:PORT."`
	Token  string `env:"PALESTRA_TOKEN" help:"Your token, or your sign-in link. Default: ask for it."`
	flags.ServerTrust
	Forget bool `help:"Remove the saved login."`
}

// Help returns the details and examples for --help.
func (Login) Help() string {
	return `Saves the server and your token, for submit and the course commands. They go in
palestra/login.json in your configuration folder, or in the file $PALESTRA_LOGIN.

Example:
  palestra login course.example.edu:7400`
}

// Run runs the command.
func (l *Login) Run(ctx context.Context, c *console.Console) error {
	path, err := loginPath()
	if err != nil {
		return err
	}
	if l.Forget {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	server, err := l.remote(c)
	if err != nil {
		return console.BadInput(err)
	}
	conn, err := server.Connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	list, err := courses.New(conn).ListCourses(ctx, &coursev1.ListCoursesRequest{})
	if err != nil {
		return err
	}
	if err := saveLogin(path, server); err != nil {
		return err
	}
	c.Say("Logged in to %s. The token is in %s.", server.Server, path)
	return c.Print(courses.Courses(list.GetCourses()))
}

// remote returns the server and the token to log in with. It asks for the token if none is given.
func (l *Login) remote(c *console.Console) (f flags.Remote, err error) {
	f = flags.Remote{Server: l.Server, Token: l.Token, ServerTrust: l.ServerTrust}
	if f.Server == "" {
		return f, errors.New("name the server, as in `palestra login course.example.edu:7400`")
	}
	if f.Token == "" {
		f.Token = askToken(c)
	}
	if _, token, isLink := strings.Cut(f.Token, "#token="); isLink {
		f.Token = token
	}
	f.Token = strings.TrimSpace(f.Token)
	if f.Token == "" {
		return f, errors.New("no token was given: your teacher sends you one")
	}
	if f.CA != "" {
		f.CA, err = filepath.Abs(f.CA)
	}
	return f, err
}

// askToken reads a token from the standard input. It returns "" if there is none to read.
func askToken(c *console.Console) string {
	if keyboard := int(os.Stdin.Fd()); term.IsTerminal(keyboard) {
		c.Say("Paste your token, which will not be shown, and press Enter:")
		token, _ := term.ReadPassword(keyboard)
		return string(token)
	}
	line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	return textfile.Decode([]byte(line))
}

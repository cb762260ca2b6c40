package coursecmd

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

const maxLoginBytes = 64 << 10

type Login struct {
	Server string `arg:"" optional:"" help:"The course's server, as HOST:PORT."`
	Token  string `env:"PALESTRA_TOKEN" help:"Your token, or your sign-in link. Default: ask for it."`
	flags.ServerTrust
	Forget bool `help:"Remove the saved login."`
}

func (Login) Help() string {
	return `Saves the server and your token, for submit and the course commands. They go in
palestra/login.json in your configuration folder, or in the file $PALESTRA_LOGIN.

Example:
  palestra login course.example.edu:7400`
}

// login is the file that the command saves.
type login struct {
	Server   string `json:"server"`
	Token    string `json:"token"`
	Pin      string `json:"pin,omitempty"`
	CA       string `json:"ca,omitempty"`
	Insecure bool   `json:"insecure,omitempty"`
}

func loginPath() (string, error) {
	if path := os.Getenv("PALESTRA_LOGIN"); path != "" {
		return path, nil
	}
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "palestra", "login.json"), err
}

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
	saved, err := json.MarshalIndent(login{server.Server, server.Token, server.Pin, server.CA, server.Insecure}, "", "  ")
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(path, 0o600, append(saved, '\n')); err != nil {
		return err
	}
	c.Say("Logged in to %s. The token is in %s.", server.Server, path)
	return c.Print(courses.Courses(list.GetCourses()))
}

func (l *Login) remote(c *console.Console) (f flags.Remote, err error) {
	if f = (flags.Remote{Server: l.Server, Token: l.Token, ServerTrust: l.ServerTrust}); f.Server == "" {
		return f, errors.New("name the server, as in `palestra login course.example.edu:7400`")
	}
	if f.Token == "" {
		f.Token = askToken(c)
	}
	if _, token, isLink := strings.Cut(f.Token, "#token="); isLink {
		f.Token = token
	}
	if f.Token = strings.TrimSpace(f.Token); f.Token == "" {
		return f, errors.New("no token was given: your teacher sends you one")
	}
	if f.CA != "" {
		f.CA, err = filepath.Abs(f.CA)
	}
	return f, err
}

// askToken returns nothing if it cannot read a line.
func askToken(c *console.Console) string {
	if keyboard := int(os.Stdin.Fd()); term.IsTerminal(keyboard) {
		c.Say("Paste your token, which will not be shown, and press Enter:")
		token, _ := term.ReadPassword(keyboard)
		return string(token)
	}
	line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	return textfile.Decode([]byte(line))
}

// savedLogin returns the flags that login saved, which name no server if it has not been run.
func savedLogin() (flags.Remote, error) {
	path, err := loginPath()
	if _, missing := os.Stat(path); err != nil || missing != nil {
		return flags.Remote{}, nil
	}
	var saved login
	text, err := textfile.Read(path, maxLoginBytes)
	if err == nil {
		err = json.Unmarshal([]byte(text), &saved)
	}
	if err != nil {
		return flags.Remote{}, console.BadInput(fmt.Errorf("%s cannot be read, so run `palestra login` again: %w", path, err))
	}
	return flags.Remote{Server: saved.Server, Token: saved.Token, ServerTrust: flags.ServerTrust{Pin: saved.Pin, CA: saved.CA, Insecure: saved.Insecure}}, nil
}

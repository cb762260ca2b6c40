package main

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
)

const maxLoginBytes = 64 << 10

type loginCommand struct {
	Server string `arg:"" optional:"" help:"The course's server, as HOST:PORT."`
	Token  string `env:"PALESTRA_TOKEN" help:"Your token, or your sign-in link. Default: ask for it."`
	trustFlags
	Forget bool `help:"Remove the saved login."`
}

func (loginCommand) Help() string {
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

func (l *loginCommand) Run(ctx context.Context, c *console) error {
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
	flags, err := l.flags(c)
	if err != nil {
		return badInput(err)
	}
	conn, err := flags.connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	list, err := courses.New(conn).ListCourses(ctx, &coursev1.ListCoursesRequest{})
	if err != nil {
		return err
	}
	saved, err := json.MarshalIndent(login{flags.Server, flags.Token, flags.Pin, flags.CA, flags.Insecure}, "", "  ")
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700)); err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(path, 0o600, append(saved, '\n')); err != nil {
		return err
	}
	c.say("Logged in to %s. The token is in %s.", flags.Server, path)
	return c.print(courses.Courses(list.GetCourses()))
}

func (l *loginCommand) flags(c *console) (f serverFlags, err error) {
	if f = (serverFlags{Server: l.Server, Token: l.Token, trustFlags: l.trustFlags}); f.Server == "" {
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
func askToken(c *console) string {
	if keyboard := int(os.Stdin.Fd()); term.IsTerminal(keyboard) {
		c.say("Paste your token, which will not be shown, and press Enter:")
		token, _ := term.ReadPassword(keyboard)
		return string(token)
	}
	line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	return textfile.Decode([]byte(line))
}

// savedLogin returns the flags that login saved, which name no server if it has not been run.
func savedLogin() (serverFlags, error) {
	path, err := loginPath()
	if _, missing := os.Stat(path); err != nil || missing != nil {
		return serverFlags{}, nil
	}
	var saved login
	text, err := textfile.Read(path, maxLoginBytes)
	if err == nil {
		err = json.Unmarshal([]byte(text), &saved)
	}
	if err != nil {
		return serverFlags{}, badInput(fmt.Errorf("%s cannot be read, so run `palestra login` again: %w", path, err))
	}
	return serverFlags{Server: saved.Server, Token: saved.Token, trustFlags: trustFlags{saved.Pin, saved.CA, saved.Insecure}}, nil
}

package coursecmd

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/dustin/go-humanize/english"

	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	refereeservice "github.com/palestra-arena/palestra/services/referee"
)

type columnFlag struct {
	Column map[string]string `placeholder:"FIELD=HEADER" help:"The roster's header for a field, as in email=Courriel."`
}

func readRosterFile(path string) ([]byte, error) {
	if path == "" {
		return nil, nil
	}
	text, err := textfile.Read(path, courses.MaxRosterBytes)
	return []byte(text), console.BadInput(err)
}

type rosterCommand struct {
	courseArgument
	File string `arg:"" optional:"" help:"A CSV file, or an export from Moodle or Canvas. Without one, the members are listed."`
	columnFlag
	DropMissing bool `help:"Drop the students who are not in the file. Their work is kept."`
	courseFlags
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (rosterCommand) Help() string {
	return `Import a file again whenever the class changes: students keep their ids and tokens.

Example:
  palestra course roster ai participants.csv`
}

func (cmd *rosterCommand) Run(ctx context.Context, c *console.Console) error {
	if cmd.File == "" {
		request := &coursev1.ListMembersRequest{Course: cmd.Course}
		list, err := call(ctx, c, cmd.courseFlags, courses.Client.ListMembers, request)
		if err != nil {
			return err
		}
		return c.PrintResponse(cmd.JSON, list, courses.Members(list.GetMembers()))
	}
	file, err := readRosterFile(cmd.File)
	if err != nil {
		return err
	}
	request := &coursev1.ImportRosterRequest{
		Course:      cmd.Course,
		File:        file,
		Columns:     cmd.Column,
		DropMissing: cmd.DropMissing,
	}
	done, err := call(ctx, c, cmd.courseFlags, courses.Client.ImportRoster, request)
	if err != nil {
		return err
	}
	if warning := courses.SeveralGroups(done); warning != "" {
		c.Say("warning: %s", warning)
	}
	added := english.Plural(int(done.GetAdded()), "student", "students")
	var text strings.Builder
	fmt.Fprintf(&text, "Added %s, and updated %d.\n", added, done.GetUpdated())
	if missing := done.GetMissing(); missing > 0 && cmd.DropMissing {
		fmt.Fprintf(&text, "Dropped %d.\n", missing)
	} else if missing > 0 {
		fmt.Fprintf(&text, "Kept %d whom the file does not have: --drop-missing drops them.\n", missing)
	}
	for _, name := range done.GetAssignmentsKeepingTeams() {
		fmt.Fprintf(&text, "%[2]s keeps its teams: see `palestra course teams %[1]s %[2]s`.\n", cmd.Course, name)
	}
	return c.PrintResponse(cmd.JSON, done, text.String())
}

type tokensCommand struct {
	courseArgument
	Students []string `arg:"" optional:"" sep:"none" help:"Give these new tokens, and end their old ones. Default: all who have none."`
	Out      string   `placeholder:"FILE" help:"A new CSV file to write. Default: print it."`
	Web      string   `placeholder:"URL" help:"The address of the pages, for a column of sign-in links."`
	courseFlags
}

// Help returns the details and examples for --help.
func (tokensCommand) Help() string {
	return `The server keeps no token, so the file is the only copy.

Example:
  palestra course tokens ai --out tokens.csv --web https://course.example.edu:7401`
}

func (cmd *tokensCommand) Run(ctx context.Context, c *console.Console) error {
	if err := cmd.check(); err != nil {
		return console.BadInput(err)
	}
	request := &coursev1.IssueTokensRequest{Course: cmd.Course, Students: cmd.Students}
	issued, err := call(ctx, c, cmd.courseFlags, courses.Client.IssueTokens, request)
	if err != nil {
		return err
	}
	if len(issued.GetCredentials()) == 0 {
		c.Say("No student lacks a token. To replace one, name the student.")
		return nil
	}
	file, err := courses.MailMerge(issued, cmd.signInLink)
	if err != nil {
		return err
	}
	return saveOrPrint(c, cmd.Out, 0o600, file)
}

func (cmd *tokensCommand) signInLink(token string) string {
	if cmd.Web == "" {
		return ""
	}
	return refereeservice.SignInLink(strings.TrimRight(cmd.Web, "/"), token)
}

// check finds mistakes in the flags before any token is made, since a token that cannot be
// saved is lost.
func (cmd *tokensCommand) check() error {
	if cmd.Web != "" && !isWebAddress(cmd.Web) {
		return errors.New("--web must be an address such as https://course.example.edu:7401")
	}
	if cmd.Out == "" {
		return nil
	}
	if _, err := os.Stat(cmd.Out); err == nil {
		return fmt.Errorf("%s exists, and may be the only copy of other tokens: name a new file", cmd.Out)
	}
	return atomicfile.Probe(cmd.Out)
}

func isWebAddress(text string) bool {
	site, err := url.Parse(text)
	return err == nil && site.Host != "" && (site.Scheme == "http" || site.Scheme == "https")
}

type revokeCommand struct {
	courseArgument
	Students []string `arg:"" sep:"none" help:"Their ids, emails or names."`
	courseFlags
}

// Help returns the details and examples for --help.
func (revokeCommand) Help() string {
	return "Example:\n  palestra course revoke ai s1@example.edu"
}

func (cmd *revokeCommand) Run(ctx context.Context, c *console.Console) error {
	request := &coursev1.RevokeTokensRequest{Course: cmd.Course, Students: cmd.Students}
	_, err := call(ctx, c, cmd.courseFlags, courses.Client.RevokeTokens, request)
	return err
}

type staffCommand struct {
	courseArgument
	Name   string `arg:"" help:"Their name or email."`
	Remove bool   `help:"Remove them, and end their token."`
	courseFlags
	JSON bool `help:"Print JSON."`
}

// Help returns the details and examples for --help.
func (staffCommand) Help() string {
	return `Prints their token, once, and ends any that they had. It reaches this course alone.

Example:
  palestra course staff ai assistant@example.edu`
}

func (cmd *staffCommand) Run(ctx context.Context, c *console.Console) error {
	if cmd.Remove {
		request := &coursev1.RemoveStaffRequest{Course: cmd.Course, Name: cmd.Name}
		_, err := call(ctx, c, cmd.courseFlags, courses.Client.RemoveStaff, request)
		return err
	}
	request := &coursev1.AddStaffRequest{Course: cmd.Course, Name: cmd.Name}
	added, err := call(ctx, c, cmd.courseFlags, courses.Client.AddStaff, request)
	if err != nil {
		return err
	}
	if added.GetPin() != "" && !cmd.JSON {
		c.Say("Use it with --pin %s", added.GetPin())
	}
	return c.PrintResponse(cmd.JSON, added, added.GetCredential().GetSecret()+"\n")
}

type eraseCommand struct {
	courseArgument
	Student string `arg:"" help:"Their exact id."`
	Yes     bool   `required:"" help:"Confirm it: this cannot be undone."`
	courseFlags
}

// Help returns the details and examples for --help.
func (eraseCommand) Help() string {
	return `Removes their submissions, reports, replays, marks and token. Backups keep their copies.

Example:
  palestra course erase ai s1@example.edu --yes`
}

func (cmd *eraseCommand) Run(ctx context.Context, c *console.Console) error {
	request := &coursev1.EraseStudentRequest{Course: cmd.Course, Student: cmd.Student}
	_, err := call(ctx, c, cmd.courseFlags, courses.Client.EraseStudent, request)
	return err
}

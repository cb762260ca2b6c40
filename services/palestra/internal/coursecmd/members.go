package coursecmd

import (
	"bytes"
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
	"github.com/palestra-arena/palestra/services/internal/format/spreadsheet"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/internal/lms/roster"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	refereeservice "github.com/palestra-arena/palestra/services/referee"
)

// maxRosterBytes leaves a roster room in one gRPC message.
const maxRosterBytes = 3 << 20

type columnFlag struct {
	Column map[string]string `placeholder:"FIELD=HEADER" help:"The roster's header for a field, as in email=Courriel."`
}

func readRosterFile(path string) ([]byte, error) {
	if path == "" {
		return nil, nil
	}
	text, err := textfile.Read(path, maxRosterBytes)
	return []byte(text), console.BadInput(err)
}

func warnOfSeveralGroups(c *console.Console, file []byte) {
	list, err := roster.Parse("the roster", file, nil)
	if err != nil || list.InSeveralGroups() == 0 {
		return
	}
	c.Say("warning: %s in several groups, and a team is those whose whole cell is the same. "+
		"For work in teams, give the file a Team column and import it again.",
		english.Plural(list.InSeveralGroups(), "student is", "students are"))
}

type courseRosterCommand struct {
	courseArgument
	File string `arg:"" optional:"" help:"A CSV file, or an export from Moodle or Canvas. Without one, the members are listed."`
	columnFlag
	DropMissing bool `help:"Drop the students who are not in the file. Their work is kept."`
	courseFlags
	JSON bool `help:"Print JSON."`
}

func (courseRosterCommand) Help() string {
	return `Import a file again whenever the class changes: students keep their ids and tokens.

Example:
  palestra course roster ai participants.csv`
}

func (k *courseRosterCommand) Run(ctx context.Context, c *console.Console) error {
	if k.File == "" {
		list, err := ask(ctx, c, k.courseFlags, courses.Client.ListMembers, &coursev1.ListMembersRequest{Course: k.Course})
		if err != nil {
			return err
		}
		return c.PrintResponse(k.JSON, list, courses.Members(list.GetMembers()))
	}
	file, err := readRosterFile(k.File)
	if err != nil {
		return err
	}
	done, err := ask(ctx, c, k.courseFlags, courses.Client.ImportRoster,
		&coursev1.ImportRosterRequest{Course: k.Course, File: file, Columns: k.Column, DropMissing: k.DropMissing})
	if err != nil {
		return err
	}
	warnOfSeveralGroups(c, file)
	text := fmt.Sprintf("Added %s, and updated %d.\n", english.Plural(int(done.GetAdded()), "student", "students"), done.GetUpdated())
	if missing := done.GetMissing(); missing > 0 && k.DropMissing {
		text += fmt.Sprintf("Dropped %d.\n", missing)
	} else if missing > 0 {
		text += fmt.Sprintf("Kept %d whom the file does not have: --drop-missing drops them.\n", missing)
	}
	for _, name := range done.GetAssignmentsKeepingTeams() {
		text += fmt.Sprintf("%[2]s keeps its teams: see `palestra course teams %[1]s %[2]s`.\n", k.Course, name)
	}
	return c.PrintResponse(k.JSON, done, text)
}

type courseTokensCommand struct {
	courseArgument
	Students []string `arg:"" optional:"" sep:"none" help:"Give these new tokens, and end their old ones. Default: all who have none."`
	Out      string   `placeholder:"FILE" help:"A new CSV file to write. Default: print it."`
	Web      string   `placeholder:"URL" help:"The address of the pages, for a column of sign-in links."`
	courseFlags
}

func (courseTokensCommand) Help() string {
	return `The server keeps no token, so the file is the only copy.

Example:
  palestra course tokens ai --out tokens.csv --web https://course.example.edu:7401`
}

func (k *courseTokensCommand) Run(ctx context.Context, c *console.Console) error {
	if err := k.check(); err != nil {
		return console.BadInput(err)
	}
	issued, err := ask(ctx, c, k.courseFlags, courses.Client.IssueTokens, &coursev1.IssueTokensRequest{Course: k.Course, Students: k.Students})
	if err != nil {
		return err
	}
	if len(issued.GetCredentials()) == 0 {
		c.Say("No student lacks a token. To replace one, name the student.")
		return nil
	}
	rows := [][]string{{"name", "email", "id", "token", "link", "pin"}}
	for _, credential := range issued.GetCredentials() {
		m, link := credential.GetMember(), ""
		if k.Web != "" {
			link = refereeservice.SignInLink(strings.TrimRight(k.Web, "/"), credential.GetSecret())
		}
		rows = append(rows, []string{m.GetName(), m.GetEmail(), m.GetId(), credential.GetSecret(), link, issued.GetPin()})
	}
	var file bytes.Buffer
	if err := spreadsheet.Write(&file, rows); err != nil {
		return err
	}
	return deliver(c, k.Out, 0o600, file.Bytes())
}

// check finds what would lose the tokens, before any is made.
func (k *courseTokensCommand) check() error {
	if site, err := url.Parse(k.Web); k.Web != "" && (err != nil || site.Host == "" || site.Scheme != "http" && site.Scheme != "https") {
		return errors.New("--web must be an address such as https://course.example.edu:7401")
	}
	if k.Out == "" {
		return nil
	}
	if _, err := os.Stat(k.Out); err == nil {
		return fmt.Errorf("%s exists, and may be the only copy of other tokens: name a new file", k.Out)
	}
	return atomicfile.Probe(k.Out)
}

type courseRevokeCommand struct {
	courseArgument
	Students []string `arg:"" sep:"none" help:"Their ids, emails or names."`
	courseFlags
}

func (courseRevokeCommand) Help() string {
	return "Example:\n  palestra course revoke ai s1@example.edu"
}

func (k *courseRevokeCommand) Run(ctx context.Context, c *console.Console) error {
	_, err := ask(ctx, c, k.courseFlags, courses.Client.RevokeTokens, &coursev1.RevokeTokensRequest{Course: k.Course, Students: k.Students})
	return err
}

type courseStaffCommand struct {
	courseArgument
	Name   string `arg:"" help:"Their name or email."`
	Remove bool   `help:"Remove them, and end their token."`
	courseFlags
	JSON bool `help:"Print JSON."`
}

func (courseStaffCommand) Help() string {
	return `Prints their token, once, and ends any that they had. It reaches this course alone.

Example:
  palestra course staff ai assistant@example.edu`
}

func (k *courseStaffCommand) Run(ctx context.Context, c *console.Console) error {
	if k.Remove {
		_, err := ask(ctx, c, k.courseFlags, courses.Client.RemoveStaff, &coursev1.RemoveStaffRequest{Course: k.Course, Name: k.Name})
		return err
	}
	added, err := ask(ctx, c, k.courseFlags, courses.Client.AddStaff, &coursev1.AddStaffRequest{Course: k.Course, Name: k.Name})
	if err != nil {
		return err
	}
	if added.GetPin() != "" && !k.JSON {
		c.Say("Use it with --pin %s", added.GetPin())
	}
	return c.PrintResponse(k.JSON, added, added.GetCredential().GetSecret()+"\n")
}

type courseEraseCommand struct {
	courseArgument
	Student string `arg:"" help:"Their exact id."`
	Yes     bool   `required:"" help:"Confirm it: this cannot be undone."`
	courseFlags
}

func (courseEraseCommand) Help() string {
	return `Removes their submissions, reports, replays, marks and token. Backups keep their copies.

Example:
  palestra course erase ai s1@example.edu --yes`
}

func (k *courseEraseCommand) Run(ctx context.Context, c *console.Console) error {
	_, err := ask(ctx, c, k.courseFlags, courses.Client.EraseStudent, &coursev1.EraseStudentRequest{Course: k.Course, Student: k.Student})
	return err
}

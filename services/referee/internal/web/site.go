// Package web is the referee service's pages. It is only a client of the gRPC API,
// which it calls with the visitor's own token, so a page can show no more than the
// API would give them.
package web

import (
	"embed"
	"html/template"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
	"github.com/palestra-arena/palestra/services/internal/ui/scoreboard"
)

var (
	//go:embed templates
	files     embed.FS
	templates = template.Must(template.New("").Funcs(helpers()).ParseFS(files, "templates/*.html"))

	//go:embed web.css
	style string
)

// Site is the pages, as an http.Handler. Other packages may add to it before it serves.
type Site struct {
	http.Handler

	routes   *http.ServeMux
	links    []link
	pages    map[string][]Form
	arriving arrivals
	outcomes outcomes
	referee  refereev1.RefereeServiceClient
	admin    refereev1.AdminServiceClient
	games    game.Catalog
	now      func() time.Time
	log      *slog.Logger
}

type link struct {
	text, path string
	roles      []string
}

// New returns the pages of the service at the other end of a connection, which must
// not bring a token of its own.
func New(conn grpc.ClientConnInterface, games game.Catalog, now func() time.Time, log *slog.Logger) *Site {
	s := &Site{
		routes: http.NewServeMux(), games: games, now: now, log: log,
		pages:    map[string][]Form{},
		arriving: arrivals{byToken: map[string]*http.ResponseController{}},
		outcomes: outcomes{byToken: map[string][]*attempt{}},
		referee:  refereev1.NewRefereeServiceClient(conn), admin: refereev1.NewAdminServiceClient(conn),
	}
	s.Handler = page.Guard(s.routes)
	s.routes.HandleFunc("GET "+signInPath, s.askForToken)
	s.routes.HandleFunc("POST "+signInPath, s.signIn)
	s.routes.HandleFunc("POST /sign-out", s.signOut)
	s.Handle("GET /{$}", s.home)
	s.Handle("GET "+downloadPath, downloadOutcome)
	s.serve(
		"/",
		signedIn(func(*Visit) error { return status.Error(codes.NotFound, "there is no page at this address") }),
	)

	s.Link("Matches", "/matches", "admin", "player", "worker")
	s.HandlePage("/matches", s.matches)
	s.HandlePage("/matches/{id}", s.match)
	s.Handle("GET /matches/{id}/events", s.matchEvents)
	s.Handle("GET /matches/{id}/replay.html", s.matchReplay)
	s.Handle("GET /matches/{id}/record.jsonl", s.matchRecord)

	s.Link("Tournaments", "/tournaments", "admin", "player", "worker")
	s.HandlePage("/tournaments", s.tournaments)
	s.HandlePage("/tournaments/{id}", s.tournament)
	s.Handle("GET /tournaments/{id}/{file}", s.tournamentFile)

	s.Link("Workers", "/workers", "admin")
	s.HandlePage("/workers", s.workers)
	return s
}

// Handle adds a GET route that is no page, such as a download, with a pattern of http.ServeMux.
// It is for visitors who are signed in. An error from the API becomes a page that explains it;
// so does any other gRPC status. It panics for another method: a change needs a Form.
func (s *Site) Handle(pattern string, handle func(*Visit) error) {
	if !strings.HasPrefix(pattern, "GET ") {
		panic("web: " + pattern + " must be a form of HandlePage")
	}
	s.serve(pattern, signedIn(handle))
}

func signedIn(handle func(*Visit) error) func(*Visit) error {
	return func(v *Visit) error {
		if err := v.identify(); err != nil {
			return err
		}
		return handle(v)
	}
}

func (s *Site) serve(pattern string, handle func(*Visit) error) {
	s.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		visit := &Visit{W: w, R: r, site: s}
		if err := handle(visit); err != nil {
			visit.explain(err)
		}
	})
}

// Link adds an entry to the top bar, for tokens of some roles. A role's first entry is
// its home page.
func (s *Site) Link(text, path string, roles ...string) {
	s.links = append(s.links, link{text, path, roles})
}

func (s *Site) navigation(v *Visit) []page.Link {
	var links []page.Link
	for _, l := range s.links {
		if slices.Contains(l.roles, v.Caller.GetRole()) {
			links = append(
				links,
				page.Link{Text: l.text, Path: l.path, Current: strings.HasPrefix(v.R.URL.Path+"/", l.path+"/")},
			)
		}
	}
	return links
}

func (s *Site) home(v *Visit) error {
	http.Redirect(v.W, v.R, s.navigation(v)[0].Path, http.StatusSeeOther)
	return nil
}

// render shows one of this package's templates.
func (v *Visit) render(title, name string, data any) error {
	body, err := page.Render(templates, name, data)
	if err != nil {
		return err
	}
	return v.Show(page.Page{Title: title, Body: body, Style: style + scoreboard.Style})
}

package web

import (
	"context"
	_ "embed"
	"net/http"
	"regexp"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
	"github.com/palestra-arena/palestra/services/internal/ui/page"
)

const (
	signInPath     = "/sign-in"
	cookieName     = "palestra_token"
	cookieLife     = 30 * 24 * time.Hour
	maxSignInBytes = 8 << 10
)

var (
	//go:embed signin.js
	signInScript string

	// tokenShape is what both a cookie and gRPC's metadata can carry.
	tokenShape = regexp.MustCompile(`^[\w.~+/=-]{1,500}$`)
	// localPath has nothing by which a browser could read it as another site.
	localPath = regexp.MustCompile(`^/\w[^\\\s]*$`)
)

// SignInLink returns a link that fills in a token, for a site such as
// "https://host:8080". The token is in the fragment, which no server or proxy logs.
func SignInLink(site, token string) string { return site + signInPath + "#token=" + token }

// SignInLink returns a link that fills in a token, at the address by which the visitor knows the site.
func (v *Visit) SignInLink(token string) string {
	if isSecure(v.R) {
		return SignInLink("https://"+v.R.Host, token)
	}
	return SignInLink("http://"+v.R.Host, token)
}

func isSecure(r *http.Request) bool {
	return r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https"
}

// signInAddress returns where to send a visitor who is not signed in. They come back to this
// page afterwards, and are told if they have lost their token or what they sent.
func (v *Visit) signInAddress() string {
	address := signInPath
	if v.R.Method != http.MethodGet {
		address = withParameter(address, "next", v.Address())
	} else if v.R.RequestURI != "/" {
		address = withParameter(address, "next", v.R.RequestURI)
	}
	switch {
	case v.R.Method != http.MethodGet && hasFiles(v.R):
		return withParameter(address, "lost", "upload")
	case v.R.Method != http.MethodGet:
		return withParameter(address, "lost", "form")
	case len(v.R.CookiesNamed(cookieName)) > 0:
		return withParameter(address, "lost", "token")
	}
	return address
}

// callerOf also returns a context whose calls carry the token.
func (s *Site) callerOf(ctx context.Context, token string) (context.Context, *refereev1.GetCallerResponse, error) {
	if !tokenShape.MatchString(token) {
		return nil, nil, status.Error(codes.Unauthenticated, "that is not a token: paste it whole, and nothing else")
	}
	ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+token)
	caller, err := s.referee.GetCaller(ctx, &refereev1.GetCallerRequest{})
	return ctx, caller, err
}

func (s *Site) askForToken(w http.ResponseWriter, r *http.Request) {
	problem := ""
	switch lost := r.FormValue("lost"); lost {
	case "form", "upload":
		problem = "you were signed out, so your " + lost + " was not taken. Sign in, and then send it again"
	case "token":
		problem = "your token no longer works: it may have been revoked or replaced"
	}
	showSignIn(w, http.StatusOK, r.FormValue("next"), problem)
}

func showSignIn(w http.ResponseWriter, code int, next, problem string) {
	body, err := page.Render(templates, "sign-in", map[string]string{"Next": next, "Problem": problem})
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	page.Page{Title: "Sign in", Body: body, Style: style, Script: signInScript}.Serve(w, code)
}

func (s *Site) signIn(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxSignInBytes)
	token, next := strings.TrimSpace(r.PostFormValue("token")), r.PostFormValue("next")
	if _, _, err := s.callerOf(r.Context(), token); err != nil {
		code, problem := s.describe(r, err)
		showSignIn(w, code, next, problem)
		return
	}
	if !localPath.MatchString(next) {
		next = "/"
	}
	setCookie(w, r, token, int(cookieLife.Seconds()))
	http.Redirect(w, r, next, http.StatusSeeOther)
}

func (*Site) signOut(w http.ResponseWriter, r *http.Request) {
	setCookie(w, r, "", -1)
	http.Redirect(w, r, signInPath, http.StatusSeeOther)
}

func setCookie(w http.ResponseWriter, r *http.Request, token string, seconds int) {
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: token, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: isSecure(r),
	})
}

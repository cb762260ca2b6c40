package coursecmd

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/internal/format/textfile"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

const maxLoginBytes = 64 << 10

// loginFile is the JSON that `palestra login` saves.
type loginFile struct {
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

// saveLogin writes the login file, which only its owner can read.
func saveLogin(path string, server flags.Remote) error {
	saved := loginFile{
		Server:   server.Server,
		Token:    server.Token,
		Pin:      server.Pin,
		CA:       server.CA,
		Insecure: server.Insecure,
	}
	data, err := json.MarshalIndent(saved, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, 0o600, append(data, '\n'))
}

// savedLogin returns the flags in the login file. They name no server if there is no file.
func savedLogin() (flags.Remote, error) {
	path, err := loginPath()
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		return flags.Remote{}, nil
	}
	var saved loginFile
	text, err := textfile.Read(path, maxLoginBytes)
	if err == nil {
		err = json.Unmarshal([]byte(text), &saved)
	}
	if err != nil {
		err = fmt.Errorf("%s cannot be read, so run `palestra login` again: %w", path, err)
		return flags.Remote{}, console.BadInput(err)
	}
	trust := flags.ServerTrust{Pin: saved.Pin, CA: saved.CA, Insecure: saved.Insecure}
	return flags.Remote{Server: saved.Server, Token: saved.Token, ServerTrust: trust}, nil
}

package seat

import (
	"errors"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"

	"github.com/palestra-arena/palestra/clients/go/agent"
	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// Kind is a way of reaching an agent.
type Kind string

// The kinds of address.
const (
	BuiltIn    Kind = "built-in"
	GRPC       Kind = "grpc"
	GRPCS      Kind = "grpcs"
	Unix       Kind = "unix"
	Serve      Kind = "serve"
	Run        Kind = "run"
	Controller Kind = "controller"
	Stdio      Kind = "stdio"
	Human      Kind = "human"
	Join       Kind = "join"  // whoever dials a server with the seat's ticket
	Path       Kind = "path"  // the user's own folder, archive or program
	Files      Kind = "files" // a submitted bundle, by its sum
)

const (
	maxAddressBytes = 4096
	maxNameBytes    = 100
)

// Address says where an agent is.
type Address struct {
	Kind Kind
	// Target is the host and port, the path or the command, as the kind needs.
	Target string
	// Agent chooses among a service's agents.
	Agent string
	// Options are passed to the agent in its start message.
	Options agent.Options
}

// Remote reports whether the address is of a service that someone else runs.
func (a Address) Remote() bool { return a.Kind == GRPC || a.Kind == GRPCS || a.Kind == Unix }

// SplitName splits "NAME=ADDRESS". With no name, the address is its own.
func SplitName(spec string) (name, address string) {
	name, address, named := strings.Cut(spec, "=")
	if !named || name == "" || strings.ContainsAny(name, `:/\`) {
		name = spec
		address = spec
	}
	return plain.Line(strings.TrimSpace(name), maxNameBytes), strings.TrimSpace(address)
}

// Parse reads an address, without its name.
func Parse(text string) (Address, error) {
	if len(text) > maxAddressBytes {
		return Address{}, fmt.Errorf("an agent's spec may have %d bytes, and this has %d", maxAddressBytes, len(text))
	}
	prefix, rest, _ := strings.Cut(text, ":")
	switch kind := Kind(prefix); kind {
	case "":
		return Address{}, errors.New("no agent is named: `palestra agent list` shows the built-in ones")
	case GRPC, GRPCS:
		return parseURL(kind, rest)
	case Stdio, Human, Join:
		if text == prefix {
			return Address{Kind: kind}, nil
		}
	case Files:
		sum, options, _ := strings.Cut(rest, ":")
		if !bundle.IsSum(sum) {
			return Address{}, fmt.Errorf("%q needs a SHA-256 in lower-case hex after its colon; "+
				"for a folder called files, write ./files", text)
		}
		return withOptions(Address{Kind: Files, Target: sum}, options, text)
	case Unix, Serve, Run, Controller:
		if strings.TrimSpace(rest) == "" {
			return Address{}, fmt.Errorf("%q needs a path or a command after its colon", text)
		}
		return Address{Kind: kind, Target: rest}, nil
	}
	_, err := strconv.Atoi(rest)
	isHostAndPort := err == nil && !strings.ContainsAny(prefix, `/\`)
	if isHostAndPort || strings.HasPrefix(rest, "//") {
		return Address{}, fmt.Errorf("%q is not an agent's address: write grpc://HOST:PORT", text)
	}
	isWindowsDrive := len(prefix) == 1 && strings.IndexAny(rest, `/\`) == 0
	if isWindowsDrive || strings.ContainsAny(prefix, `./\`) {
		path, options := CutOptions(text)
		return withOptions(Address{Kind: Path, Target: path}, strings.TrimPrefix(options, ":"), text)
	}
	return withChoice(Address{Kind: BuiltIn}, text)
}

// parseURL reads "//HOST:PORT[/AGENT[:OPTIONS]]".
func parseURL(kind Kind, text string) (Address, error) {
	rest, slashes := strings.CutPrefix(text, "//")
	target, choice, _ := strings.Cut(rest, "/")
	host, port, err := net.SplitHostPort(target)
	_, badPort := strconv.ParseUint(port, 10, 16)
	if !slashes || err != nil || host == "" || badPort != nil {
		written := string(kind) + ":" + text
		return Address{}, fmt.Errorf("%q needs a host and a port, as in %s://localhost:9000", written, kind)
	}
	return withChoice(Address{Kind: kind, Target: target}, choice)
}

// withChoice reads "AGENT[:KEY=VALUE,…]" into an address.
func withChoice(address Address, text string) (Address, error) {
	var options string
	address.Agent, options, _ = strings.Cut(text, ":")
	return withOptions(address, options, text)
}

// pathOptions matches the beginning of the options after a path.
var pathOptions = regexp.MustCompile(`:\s*[\w-]+\s*=`)

// CutOptions splits a path from the options after it, as in "./ab" and ":depth=2". The options keep
// their colon, so they can be put after another path or a bundle's spec.
func CutOptions(text string) (path, options string) {
	if at := pathOptions.FindStringIndex(text); at != nil {
		return text[:at[0]], text[at[0]:]
	}
	return text, ""
}

// withOptions reads "KEY=VALUE,…" into an address. Errors quote the text that it is a part of.
func withOptions(address Address, options, text string) (Address, error) {
	if options == "" {
		return address, nil
	}
	address.Options = agent.Options{}
	for option := range strings.SplitSeq(options, ",") {
		key, value, ok := strings.Cut(option, "=")
		key = strings.TrimSpace(key)
		if !ok || key == "" {
			return Address{}, fmt.Errorf("%q in %q is not an option: write KEY=VALUE", option, text)
		}
		if _, twice := address.Options[key]; twice {
			return Address{}, fmt.Errorf("%q gives the option %s twice", text, key)
		}
		address.Options[key] = strings.TrimSpace(value)
	}
	return address, nil
}

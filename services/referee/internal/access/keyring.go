// Package access says who a caller is, and which calls it may make.
package access

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/palestra-arena/palestra/internal/plain"
	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// Role is what a token may do.
type Role string

// The roles.
const (
	Admin  Role = "admin"
	Worker Role = "worker"
	Player Role = "player"
)

// LocalName is the name of the tokens with which a server calls itself.
const LocalName = "local"

const maxNameBytes = 100

// ErrBadToken wraps what is wrong with a request for a token.
var ErrBadToken = errors.New("no token can be made")

// Caller is the holder of a valid token.
type Caller struct {
	Name string
	Role Role
	// Valid ends when the token is revoked.
	Valid context.Context

	revoke  context.CancelFunc
	calls   *rate.Limiter
	streams atomic.Int32
	uploads *semaphore.Weighted
}

// Keyring holds the valid tokens. It is safe for several goroutines.
type Keyring struct {
	store  *store.Store
	random func() string

	mu      sync.RWMutex
	callers map[[sha256.Size]byte]*Caller
}

// NewKeyring returns the keyring of a store. It makes secrets from random, which must
// return at least 128 unguessable bits as text.
func NewKeyring(ctx context.Context, s *store.Store, random func() string) (*Keyring, error) {
	tokens, err := s.Tokens(ctx, store.Page{Size: -1})
	if err != nil {
		return nil, err
	}
	k := &Keyring{store: s, random: random, callers: map[[sha256.Size]byte]*Caller{}}
	for _, token := range tokens {
		k.admit([sha256.Size]byte(token.Hash), token.Name, Role(token.Role))
	}
	return k, nil
}

// Secrets are long and random, so a fast hash is as good as a slow one.
func hash(secret string) [sha256.Size]byte { return sha256.Sum256([]byte(secret)) }

func (k *Keyring) admit(sum [sha256.Size]byte, name string, role Role) {
	caller := &Caller{Name: name, Role: role, calls: newLimiter(role), uploads: semaphore.NewWeighted(maxUploads)}
	caller.Valid, caller.revoke = context.WithCancel(context.Background())
	k.mu.Lock()
	defer k.mu.Unlock()
	k.callers[sum] = caller
}

// Issue makes and stores a token, and returns its secret.
func (k *Keyring) Issue(ctx context.Context, name string, role Role) (string, error) {
	switch {
	case !slices.Contains([]Role{Admin, Worker, Player}, role):
		return "", fmt.Errorf("%w: the role must be admin, worker or player, not %.40q", ErrBadToken, role)
	case name == "" || name != strings.TrimSpace(plain.Line(name, maxNameBytes)):
		return "", fmt.Errorf("%w: its name must be one line of 1 to %d bytes", ErrBadToken, maxNameBytes)
	case name == LocalName:
		return "", fmt.Errorf("%w: the name %q is the server's own", ErrBadToken, name)
	}
	secret := "pal_" + k.random()
	sum := hash(secret)
	if err := k.store.AddToken(ctx, name, string(role), sum[:]); errors.Is(err, store.ErrNameTaken) {
		return "", fmt.Errorf("%w: %q has one; revoke that, or choose another name", ErrBadToken, name)
	} else if err != nil {
		return "", err
	}
	k.admit(sum, name, role)
	return secret, nil
}

// IssueLocal returns a token that is not stored, and so ends with the process.
func (k *Keyring) IssueLocal(role Role) string {
	secret := "pal_" + k.random()
	k.admit(hash(secret), LocalName, role)
	return secret
}

// Revoke ends the token with a name, and every call that is using it.
func (k *Keyring) Revoke(ctx context.Context, name string) error {
	stored, err := k.store.RevokeToken(ctx, name)
	if err != nil {
		return err
	}
	k.forget([sha256.Size]byte(stored))
	return nil
}

func (k *Keyring) forget(sum [sha256.Size]byte) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if caller := k.callers[sum]; caller != nil {
		caller.revoke()
		delete(k.callers, sum)
	}
}

// Find returns the holder of a secret, or nil.
func (k *Keyring) Find(secret string) *Caller {
	k.mu.RLock()
	defer k.mu.RUnlock()
	return k.callers[hash(secret)]
}

func (k *Keyring) newTicket() (secret string, sum []byte) {
	secret = "ticket_" + k.random()
	hashed := hash(secret)
	return secret, hashed[:]
}

// IssueTicket gives a place a new ticket in place of all that it had, and returns its secret.
func (k *Keyring) IssueTicket(ctx context.Context, place store.Place) (string, error) {
	secret, sum := k.newTicket()
	return secret, k.store.SetTicket(ctx, place, sum)
}

// AddTicket gives a place one more ticket, and returns its secret. If someone has dialled
// in for the place, it needs none, and the secret is empty.
func (k *Keyring) AddTicket(ctx context.Context, place store.Place) (string, error) {
	secret, sum := k.newTicket()
	err := k.store.AddTicket(ctx, place, sum)
	if errors.Is(err, store.ErrNotFound) {
		return "", nil
	}
	return secret, err
}

// FindTicket returns what a ticket is for, when an agent dials in with it.
func (k *Keyring) FindTicket(ctx context.Context, secret string) (store.Place, error) {
	sum := hash(secret)
	return k.store.UseTicket(ctx, sum[:])
}

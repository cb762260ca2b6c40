package access

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/palestra-arena/palestra/services/referee/internal/store"
)

// The roles of a course's members. They reach the course service, for that one course.
const (
	Student Role = "student"
	Staff   Role = "staff"
)

// IssueMembers gives some members new tokens in place of any that they had, all or none,
// and returns the secrets in their order.
func (k *Keyring) IssueMembers(ctx context.Context, by store.Action, members []store.Member) ([]string, error) {
	secrets, fresh := make([]string, len(members)), map[uint32][]byte{}
	for i, m := range members {
		secrets[i] = "pal_" + k.random()
		sum := hash(secrets[i])
		fresh[m.ID] = sum[:]
	}
	if err := k.replace(ctx, by, members, fresh); err != nil {
		return nil, err
	}
	for i, m := range members {
		k.admit(hash(secrets[i]), m.Token, Role(m.Role))
	}
	return secrets, nil
}

// RevokeMembers ends some members' tokens, and every call that is using one.
func (k *Keyring) RevokeMembers(ctx context.Context, by store.Action, members []store.Member) error {
	return k.replace(ctx, by, members, nil)
}

func (k *Keyring) replace(ctx context.Context, by store.Action, members []store.Member, fresh map[uint32][]byte) error {
	// Once the store has changed, the keyring must follow, even if the caller has left.
	ended, err := k.store.ReplaceTokens(context.WithoutCancel(ctx), by, members, fresh)
	if errors.Is(err, store.ErrNameTaken) {
		return fmt.Errorf("%w: a token with another role has the name COURSE/ID; an admin must revoke it", ErrBadToken)
	} else if err != nil {
		return err
	}
	for _, sum := range ended {
		k.forget([sha256.Size]byte(sum))
	}
	return nil
}

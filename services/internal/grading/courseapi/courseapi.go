// Package courseapi has what the server of a course and its clients must agree on, beyond the
// protocol's messages: the names of states, a warning, how to read a report, and the limit on a
// submission.
package courseapi

import (
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// The states of an assignment.
const (
	NotOpen  = "not open"
	Open     = "open"
	Closed   = "closed"
	Released = "released"
)

// EnvironmentWarning begins the warning about a published assignment that only the server can give.
const EnvironmentWarning = "submissions get no mark until a worker can give them their environment: "

// MaxSubmissionBytes bounds a submission, both as it is sent and unpacked.
const MaxSubmissionBytes = 32 << 20

// SubmissionTooLarge returns the refusal of a submission past MaxSubmissionBytes.
func SubmissionTooLarge() error {
	const format = "a submission may take %d MiB: send only your agent's source files"
	return status.Errorf(codes.ResourceExhausted, format, MaxSubmissionBytes>>20)
}

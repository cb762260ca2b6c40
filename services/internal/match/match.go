// Package match holds what all the ways of playing matches share. The packages below it
// play specs into records: runner plays one match, batch plays many at once, and series
// reports a batch in order.
package match

// MaxAttempts is how many times a match is tried if it keeps ending in an infrastructure
// error.
const MaxAttempts = 3

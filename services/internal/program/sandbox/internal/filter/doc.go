// Package filter is the system-call filter of a confined program. It lists what is
// allowed, so a call that a later kernel adds is refused until it is listed.
package filter

// Package seat reaches agents, wherever they are, and presents each to the match
// loop as a referee.Seat.
package seat

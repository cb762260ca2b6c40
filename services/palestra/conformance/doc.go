// Package conformance holds the test that takes a game through all that Palestra does with
// one. Its games are known only to the catalogue that the test passes in, or come as a program
// or a service. So it fails if any code relies on the built-in games' names, their number of
// seats or their metrics. The other tests here do the same with games that misbehave.
package conformance

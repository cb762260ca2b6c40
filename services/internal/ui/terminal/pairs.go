package terminal

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/services/internal/game"
	"github.com/palestra-arena/palestra/services/internal/tournament/rating"
)

// Pairs counts a series between two rivals, A and B, by pairs of games, which share an
// opening and so are not independent. The zero value is ready.
type Pairs struct {
	a, b     string
	counts   [5]int // how many pairs gave A each number of half points
	finished int
	halves   int // A's half points so far in the pair being played
}

// Add counts game n, from 0. Games must come in order. It ignores a game that does not
// have exactly two rivals.
func (p *Pairs) Add(n int, line Line) {
	if len(line.entrants) != 2 {
		return
	}
	a := line.Seats[game.SeatOf(0, n, 2)]
	b := line.Seats[game.SeatOf(1, n, 2)]
	p.a = a.Agent
	p.b = b.Agent
	switch {
	case a.Outcome == referee.OutcomeWin:
		p.halves += 2
	case b.Outcome != referee.OutcomeWin: // a draw, or both failed
		p.halves++
	}
	if n%2 == 1 {
		p.counts[p.halves]++
		p.finished++
		p.halves = 0
	}
}

// Elo returns a line on how much stronger A is, or nothing before the first pair ends.
func (p *Pairs) Elo() string {
	if p.finished == 0 {
		return ""
	}
	duel := rating.Duel(p.counts[:])
	elo := duel.Elo()
	return fmt.Sprintf("Elo of %s against %s: %+.0f ± %.0f (95%%, from %s); likelihood of superiority %.1f%%\n",
		p.a, p.b, elo.Value, elo.Margin, english.Plural(p.finished, "pair", "pairs"), 100*duel.Superiority())
}

// Finding is the state of a sequential test. Scripts rely on its fields.
type Finding struct {
	Verdict rating.Verdict `json:"verdict"`
	LLR     float64        `json:"llr"`
	Lower   float64        `json:"lower"`
	Upper   float64        `json:"upper"`

	sentence string
}

// Test runs a sequential test on the finished pairs.
func (p *Pairs) Test(test rating.SPRT) Finding {
	f := Finding{Verdict: rating.Undecided}
	f.Lower, f.Upper = test.Bounds()
	if p.finished > 0 {
		f.Verdict = test.Verdict(p.counts[:])
		f.LLR = test.LLR(p.counts[:])
	}
	unit := "Elo"
	if test.Model == rating.Normalized {
		unit = "normalized Elo"
	}
	switch f.Verdict {
	case rating.H1:
		f.sentence = fmt.Sprintf("H1 accepted: %s leads %s by more than %g %s", p.a, p.b, test.Elo0, unit)
	case rating.H0:
		f.sentence = fmt.Sprintf("H0 accepted: %s does not lead %s by as much as %g %s", p.a, p.b, test.Elo1, unit)
	default:
		f.sentence = "undecided: more games are needed"
	}
	if test.Model == rating.Normalized && p.finished > 0 { // the method Elo gives the lead only in ordinary Elo
		lead := rating.Duel(p.counts[:]).NormalizedElo()
		f.sentence += fmt.Sprintf("; the lead is %+.0f ± %.0f %s", lead.Value, lead.Margin, unit)
	}
	return f
}

// Progress returns the log-likelihood ratio and its bounds, in words.
func (f Finding) Progress() string {
	return fmt.Sprintf("LLR %.2f, bounds %.2f and %.2f", f.LLR, f.Lower, f.Upper)
}

// String tells the finding in one line.
func (f Finding) String() string { return fmt.Sprintf("SPRT: %s (%s)\n", f.sentence, f.Progress()) }

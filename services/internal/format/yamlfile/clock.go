package yamlfile

import (
	matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"
	"github.com/palestra-arena/palestra/services/internal/format/span"
)

// Clock holds the keys that set a clock in any file. They have the same names as the flags of play.
type Clock struct {
	MoveTime  *span.Span `yaml:"move_time"`
	Bank      *span.Span `yaml:"bank"`
	Increment *span.Span `yaml:"increment"`
	Margin    *span.Span `yaml:"margin"`
	StartTime *span.Span `yaml:"start_time"`
	Lag       *span.Span `yaml:"lag"`
}

// Apply sets the times that the file gave in a clock, and returns the clock.
func (c Clock) Apply(clock *matchv1.Clock) *matchv1.Clock {
	for field, given := range map[*float64]*span.Span{
		&clock.MoveSeconds: c.MoveTime, &clock.BankSeconds: c.Bank, &clock.IncrementSeconds: c.Increment,
		&clock.MarginSeconds: c.Margin, &clock.StartupSeconds: c.StartTime,
	} {
		if given != nil {
			*field = given.Seconds()
		}
	}
	if c.Lag != nil {
		clock.LagSeconds = new(c.Lag.Seconds())
	}
	return clock
}

package yamlfile

import matchv1 "github.com/palestra-arena/palestra/proto/palestra/match/v1"

// Clock is the keys with which any file sets a clock. They are named as play's flags are.
type Clock struct {
	MoveTime  *Duration `yaml:"move_time"`
	Bank      *Duration `yaml:"bank"`
	Increment *Duration `yaml:"increment"`
	Margin    *Duration `yaml:"margin"`
	StartTime *Duration `yaml:"start_time"`
	Lag       *Duration `yaml:"lag"`
}

// Apply sets the times that the file gave in a clock, and returns the clock.
func (c Clock) Apply(clock *matchv1.Clock) *matchv1.Clock {
	for field, given := range map[*float64]*Duration{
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

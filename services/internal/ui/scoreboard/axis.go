package scoreboard

import (
	"fmt"
	"math"

	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
)

// axis is the scale that all error bars share. It includes 0 and every interval.
type axis struct {
	low, high float64
	Ticks     []tick
}

// tick and bar have places, which are percentages of the column's width.
type (
	tick struct{ Place, Label string }
	bar  struct{ Low, Value, High string }
)

func newAxis(estimates []*refereev1.Estimate) axis {
	var a axis
	for _, e := range estimates {
		a.low = min(a.low, e.GetValue()-e.GetMargin())
		a.high = max(a.high, e.GetValue()+e.GetMargin())
	}
	a.high = max(a.high, a.low+10)

	const mostTicks = 5
	step := math.Pow(10, math.Floor(math.Log10((a.high-a.low)/mostTicks)))
	for _, factor := range []float64{2, 2.5, 2} { // the step becomes 1, 2, 5 or 10 times a power of ten
		if (a.high-a.low)/step > mostTicks {
			step *= factor
		}
	}
	for n := int(math.Ceil(a.low / step)); float64(n)*step <= a.high && len(a.Ticks) <= mostTicks; n++ {
		value := float64(n) * step
		a.Ticks = append(a.Ticks, tick{Place: a.place(value), Label: fmt.Sprint(value)})
	}
	return a
}

// place returns where a value is on the axis. It leaves a margin at each end, for labels.
func (a axis) place(value float64) string {
	return fmt.Sprintf("%.1f%%", 4+92*(value-a.low)/(a.high-a.low))
}

func (a axis) bar(e *refereev1.Estimate) *bar {
	if e == nil {
		return nil
	}
	return &bar{
		Low:   a.place(e.GetValue() - e.GetMargin()),
		Value: a.place(e.GetValue()),
		High:  a.place(e.GetValue() + e.GetMargin()),
	}
}

package assignment

import (
	"maps"
	"slices"
)

// readScale reads how a case's values become points.
func (p part) readScale(prefix string, keys caseKeys, c Case) (Scale, error) {
	// With a reference, the scale measures a percentage of that agent's result.
	relative := c.Reference != ""
	bounded := c.measure.percent && !relative
	scale := Scale{Thresholds: keys.Thresholds, lowerIsBetter: c.measure.cost && !relative}
	switch {
	case keys.Linear != nil && len(keys.Thresholds) > 0:
		return Scale{}, p.Errorf(prefix+"linear", "a case has linear or thresholds, not both")
	case len(keys.Thresholds) > 0:
		return scale, p.checkThresholds(prefix+"thresholds", scale, c)
	case keys.Linear != nil:
		scale.Zero, scale.Full = keys.Linear.Zero, keys.Linear.Full
		return scale, p.checkLine(prefix+"linear", scale, c)
	case bounded && scale.lowerIsBetter:
		scale.Zero = 100
	case bounded || relative:
		scale.Full = 100
	case scale.lowerIsBetter:
		const format = "say how few %s earn the points: add `linear: {zero: 50, full: 20}`, thresholds or a reference"
		return Scale{}, p.Errorf(prefix+"metric", format, c.Metric)
	default:
		const format = "say how many %s earn the points: add `linear: {full: 20}`, thresholds or a reference"
		return Scale{}, p.Errorf(prefix+"metric", format, c.Metric)
	}
	return scale, nil
}

// inPercent reports whether a case's scale measures a percentage, which cannot be below 0.
func (c Case) inPercent() bool { return c.measure.percent || c.Reference != "" }

func (p part) checkLine(key string, scale Scale, c Case) error {
	switch {
	case scale.lowerIsBetter && scale.Full >= scale.Zero:
		const format = "less is better for %s, so full must be below zero, as in `linear: {zero: 50, full: 20}`"
		return p.Errorf(key, format, c.Metric)
	case scale.lowerIsBetter:
	case c.inPercent() && (scale.Zero < 0 || scale.Full <= scale.Zero):
		return p.Errorf(key, "full must be above zero, which must be 0 or more, as in `linear: {zero: 20, full: 90}`")
	case scale.Full <= scale.Zero:
		return p.Errorf(key, "full must be above zero, as in `linear: {zero: 20, full: 90}`")
	case c.measure.percent && c.Reference == "" && scale.Full > 100:
		p.warn(key, "nobody can earn all the points: %s goes up to 100", c.Metric)
	case c.inPercent() && scale.Full <= 1:
		p.warn(key, "this scale is in percent, so %g%% earns all the points", scale.Full)
	}
	return nil
}

func (p part) checkThresholds(key string, scale Scale, c Case) error {
	var best float64
	for _, value := range scale.worstFirst() {
		points := scale.Thresholds[value]
		switch {
		case value <= 0 && c.inPercent() && !scale.lowerIsBetter:
			return p.Errorf(key, "%g earns %g points, and thresholds must be above 0", value, points)
		case points < best || points > c.Points:
			const format = "%g earns %g points, and the points must rise as %s gets better, to at most the case's %g"
			return p.Errorf(key, format, value, points, c.Metric, c.Points)
		}
		if outOfReach := c.measure.percent && c.Reference == "" && value > 100; !outOfReach {
			best = points
		}
	}
	if best < c.Points {
		p.warn(key, "nobody can earn more than %g of the case's %g points", best, c.Points)
	}
	return nil
}

// worstFirst returns the thresholds, from the easiest to reach.
func (s Scale) worstFirst() []float64 {
	thresholds := slices.Sorted(maps.Keys(s.Thresholds))
	if s.lowerIsBetter {
		slices.Reverse(thresholds)
	}
	return thresholds
}

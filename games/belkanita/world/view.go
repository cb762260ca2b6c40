package world

import "github.com/palestra-arena/palestra/games/belkanita/rules"

// ThinkingSeconds is the CPU time after which an agent is no longer asked.
const ThinkingSeconds = 300

// View returns what the seat is shown before the next step.
func (w *World) View() rules.View {
	view := rules.View{
		StepsLeft:  w.Case.Steps - w.Steps - 1,
		Impact:     w.Impact,
		Engineer:   w.sense(rules.Engineer),
		Technician: w.sense(rules.Technician),
		Joined:     w.joined,
	}
	engineer := w.Agents[rules.Engineer].Cell
	if w.called {
		view.Technician.Called = &engineer
	}
	if w.reshaped {
		view.Reshaped = &engineer
	}
	if w.Steps == 0 || w.Steps == w.HandOver {
		view.Briefing = w.briefing()
	}
	return view
}

// Joined returns the engineer's cell and the technician's if the last step joined them, or else nil.
func (w *World) Joined() []rules.Cell { return w.joined }

func (w *World) briefing() *rules.Briefing {
	b := &rules.Briefing{
		Level:       w.Case.Level,
		Size:        w.Map.Size(),
		ImpactLimit: w.Case.ImpactLimit,
		Seed:        w.Case.Seed,
		Drawn:       w.drawn,
	}
	if rules.KnownMap(b.Level) {
		b.Terrain, b.Heights = w.Map.Rows()
	}
	if b.Level >= 2 {
		leak := w.Leak
		b.Leak = &leak
	}
	return b
}

func (w *World) sense(role rules.Role) rules.Sensors {
	agent := &w.Agents[role]
	var terrain, heights, agents [rules.ConeSize]byte
	for i, cell := range agent.Cone() {
		terrain[i] = byte(w.Map.At(cell))
		heights[i] = byte('0' + w.Map.Height(cell))
		switch cell {
		case w.Agents[rules.Engineer].Cell:
			agents[i] = 'i'
		case w.Agents[rules.Technician].Cell:
			agents[i] = 't'
		default:
			agents[i] = '_'
		}
	}
	return rules.Sensors{
		Pose:      agent.Pose,
		Energy:    agent.Energy,
		Terrain:   string(terrain[:]),
		Heights:   string(heights[:]),
		Agents:    string(agents[:]),
		Collided:  agent.Collided,
		OutOfTime: w.LastStepIsNext() || agent.Seconds > ThinkingSeconds,
	}
}

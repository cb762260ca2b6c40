package rules

import "strings"

// A View is what the seat is shown before a step. It has both agents' sensors.
type View struct {
	// Briefing is only in the first view that an agent gets.
	Briefing *Briefing `json:"briefing,omitempty"`
	// StepsLeft is the course's vida. In the step that has 0, neither agent is asked.
	StepsLeft  int     `json:"steps_left"`
	Impact     int     `json:"impact"`
	Engineer   Sensors `json:"engineer"`
	Technician Sensors `json:"technician"`
	// Reshaped is the engineer's cell if a Dig or a Raise worked in the last step.
	Reshaped *Cell `json:"reshaped,omitempty"`
	// Joined is the engineer's cell and the technician's if an Install worked in the last step.
	Joined []Cell `json:"joined,omitempty"`
}

// A Briefing is what does not change during a match.
type Briefing struct {
	Level       int `json:"level"`
	Size        int `json:"size"`
	ImpactLimit int `json:"impact_limit"`
	// Terrain and Heights are the map, one string a row, on levels 2 to 5.
	Terrain []string `json:"terrain,omitempty"`
	Heights []string `json:"heights,omitempty"`
	// Leak is given from level 2 on. On level 6 the course tells only the engineer,
	// and the technician in the step after a Come.
	Leak *Cell `json:"leak,omitempty"`
	// A course submission's rand() goes on from Seed, after Drawn outputs.
	Seed  int `json:"seed"`
	Drawn int `json:"drawn"`
}

// Map returns the map of levels 2 to 5. On the others, all its cells are Unknown.
func (b *Briefing) Map() (*Map, error) {
	if b.Terrain == nil {
		return NewMap(b.Size, Unknown), nil
	}
	return parseCells(b.Size, strings.Join(b.Terrain, "")+strings.Join(b.Heights, ""))
}

// Sensors are what one agent perceives.
type Sensors struct {
	Pose
	Energy int `json:"energy"`
	// Terrain, Heights and Agents have one character for each cell of the pose's cone:
	// a letter; a digit; and i for the engineer, t for the technician or _ for nobody.
	Terrain string `json:"terrain"`
	Heights string `json:"heights"`
	Agents  string `json:"agents"`
	// Collided is true if the agent ran into something in the last step.
	Collided bool `json:"collided,omitempty"`
	// Called is, for the technician in the step after a Come, the engineer's cell.
	Called *Cell `json:"called,omitempty"`
	// OutOfTime is true if the steps or its thinking time have run out. Its action is ignored.
	OutOfTime bool `json:"out_of_time,omitempty"`
}

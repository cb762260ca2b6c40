package knights

// UsualAgentNames implements download.AgentNamer, with the name of the course's script.
func (Kind) UsualAgentNames() (sources, folders []string) { return []string{"controller"}, nil }

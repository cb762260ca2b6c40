package belkan

// UsualAgentNames implements download.AgentNamer, with the names in the course's own engine.
func (Kind) UsualAgentNames() (sources, folders []string) {
	return []string{"jugador"}, []string{"comportamientos_jugador"}
}

package world

// moveOthers lets doors, wolves and villagers act, in the order in which they were created.
func (w *World) moveOthers() {
	for _, door := range w.doors {
		w.comeBack(door)
	}
	for _, wolf := range w.wolves {
		if !w.comeBack(wolf) {
			continue
		}
		switch w.randomBelow(4) {
		case 1:
			w.advance(wolf, wolfGround)
		case 2:
			wolf.Heading = wolf.Heading.Left()
		case 3:
			wolf.Heading = wolf.Heading.Right()
		}
	}
	for _, villager := range w.villagers {
		if w.step%2 == 0 {
			w.advance(villager, openGround)
		} else {
			villager.Heading = villager.Heading.Right()
		}
	}
}

// sendAway takes a door or a wolf off the map for a few steps.
func (w *World) sendAway(e *entity) {
	w.hide(e)
	e.away = 3 + w.randomBelow(8)
}

// comeBack counts down e's time away, and reports whether it is here to act.
func (w *World) comeBack(e *entity) bool {
	if e.away > 0 {
		e.away--
		return false
	}
	w.show(e)
	return true
}

func (w *World) advance(e *entity, g ground) {
	if ahead := e.Ahead(); w.isFree(ahead, g) {
		w.place(e, ahead)
	}
}

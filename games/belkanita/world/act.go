package world

import "github.com/palestra-arena/palestra/games/belkanita/rules"

// act carries out the action that an agent chose, if it can pay for it.
func (w *World) act(agent *Agent) {
	agent.Collided = false
	cost := w.Map.Cost(agent.Body, agent.Action)
	if cost > agent.Energy {
		agent.Energy = 0
		return
	}
	agent.Energy -= cost
	switch agent.Action {
	case rules.Walk:
		w.walk(agent)
	case rules.TurnRight:
		agent.Heading = agent.Heading.Turned(1)
	case rules.TurnLeft:
		agent.Heading = agent.Heading.Turned(-1)
	case rules.Idle:
		if rules.Recharges(w.Case.Level, agent.Role, w.Map.At(agent.Cell)) {
			agent.Energy = min(agent.Energy+rules.Recharge, rules.MaxEnergy)
		}
	default:
		if agent.Role == rules.Engineer {
			w.work(agent)
		}
	}
}

// work carries out the actions that only the engineer has.
func (w *World) work(engineer *Agent) {
	switch engineer.Action {
	case rules.Jump:
		w.jump(engineer)
	case rules.Come:
		w.called = true
	case rules.Dig:
		w.reshape(engineer, -1)
	case rules.Raise:
		w.reshape(engineer, 1)
	case rules.Install:
		w.install(engineer, &w.Agents[rules.Technician])
	}
}

func (w *World) walk(agent *Agent) {
	if rise := w.Map.Rise(agent.Body, rules.Walk); agent.Role == rules.Technician && (rise > 1 || rise < -1) {
		w.print("Demasiada altura entre las casillas")
	}
	outcome, tried := w.Map.Walk(agent.Body, w.Agents[agent.Role.Other()].Cell)
	if runner, raced := w.runner(); raced && runner == agent && tried && agent.Ahead() == w.Leak {
		w.goalMet, w.won = true, true
	}
	w.settle(agent, outcome)
}

func (w *World) jump(engineer *Agent) {
	outcome := w.Map.Jump(engineer.Body, w.Agents[rules.Technician].Cell)
	w.settle(engineer, outcome)
	// On level 3 this ends the match too, but is no win.
	if runner, raced := w.runner(); raced && outcome == rules.Enters && engineer.Cell == w.Leak {
		w.goalMet = true
		w.won = runner == engineer
	}
}

// runner returns the agent that must reach the leak on level 2 or 3.
func (w *World) runner() (agent *Agent, raced bool) {
	if w.Case.Level == 3 {
		return &w.Agents[rules.Technician], true
	}
	return &w.Agents[rules.Engineer], w.Case.Level == 2
}

func (w *World) settle(agent *Agent, outcome rules.Outcome) {
	switch outcome {
	case rules.Collides:
		agent.Collided = true
	case rules.Falls:
		agent.Fell = true
	case rules.Enters:
		agent.Cell = agent.Target(agent.Action)
		agent.Shoes = agent.Shoes || w.Map.At(agent.Cell) == rules.Shoes
	}
}

func (w *World) reshape(engineer *Agent, op int) {
	if !w.Map.CanReshape(engineer.Cell, op) {
		return
	}
	terrain := w.Map.At(engineer.Cell)
	w.Map.Set(engineer.Cell, terrain, w.Map.Height(engineer.Cell)+op)
	w.reshaped = true
	w.addImpact(rules.Impact(engineer.Action, terrain))
}

func (w *World) install(engineer, technician *Agent) {
	if technician.Action != rules.Install || !w.Map.CanInstall(engineer.Pose, technician.Pose) {
		return
	}
	impact := 0
	for _, agent := range []*Agent{engineer, technician} {
		w.Pipes[agent.Cell] |= 1 << agent.Heading
		w.joined = append(w.joined, agent.Cell)
		impact += rules.Impact(rules.Install, w.Map.At(agent.Cell))
	}
	w.addImpact(impact)
	anySlope := func(int, int) bool { return true }
	if w.Case.Level >= 5 && w.pipeReachesPlant(anySlope) {
		w.goalMet, w.won = true, true
	}
}

func (w *World) addImpact(impact int) {
	w.Impact += impact
	if w.Impact >= w.Case.ImpactLimit {
		w.print("Se superó el máximo impacto ecologico permitido")
	}
}

// pipeReachesPlant reports whether pipes lead from the leak to a plant, over slopes that
// flows accepts.
func (w *World) pipeReachesPlant(flows func(from, to int) bool) bool {
	if w.Pipes[w.Leak] == 0 {
		return false
	}
	seen := map[rules.Cell]bool{w.Leak: true}
	for queue := []rules.Cell{w.Leak}; len(queue) > 0; queue = queue[1:] {
		cell := queue[0]
		if w.Map.At(cell) == rules.Plant {
			return true
		}
		for heading := rules.North; heading <= rules.West; heading += 2 {
			next := cell.Toward(heading)
			if w.Pipes[cell]&(1<<heading) != 0 && !seen[next] && flows(w.Map.Height(cell), w.Map.Height(next)) {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return false
}

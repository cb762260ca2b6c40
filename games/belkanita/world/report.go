package world

import (
	"fmt"
	"math"
	"strconv"

	"github.com/palestra-arena/palestra/games/belkanita/rules"
)

// Report returns the lines with which the course's engine ends a match. Seconds is the
// agents' thinking time, as it is to be printed.
func (w *World) Report(seconds string) []string {
	engineer, technician := &w.Agents[rules.Engineer], &w.Agents[rules.Technician]
	steps := strconv.Itoa(w.Steps)
	engineerUsed := strconv.Itoa(w.EnergyUsed(rules.Engineer))
	technicianUsed := strconv.Itoa(w.EnergyUsed(rules.Technician))
	switch w.Case.Level {
	case 0, 1:
		roads, all := w.MapScores()
		return []string{
			w.verdictLine(),
			"Energia Ingeniero: " + strconv.Itoa(engineer.Energy),
			"Energia Tecnico:   " + strconv.Itoa(technician.Energy),
			"Instantes consumidos: " + steps,
			"Tiempo: " + seconds + "s",
			"Descubierto mapa (Caminos y Senderos): " + fraction(roads) + "%",
			"Descubierto Mapa: " + fraction(all) + "%",
		}
	case 2:
		return []string{
			w.verdictLine(),
			"Longitud camino Ingeniero: " + steps,
			"Consumo Energia Ingeniero: " + engineerUsed,
			"Instantes consumidos: " + steps,
			"Tiempo: " + seconds + "s",
		}
	case 3:
		return []string{
			w.verdictLine(),
			"Longitud camino Tecnico: " + steps,
			"Consumo Energia Tecnico: " + technicianUsed,
			"Instantes consumidos: " + steps,
			"Tiempo: " + seconds + "s",
		}
	case 4:
		return []string{
			w.verdictLine(),
			"Longitud red tuberias: " + strconv.Itoa(len(engineer.Plan)),
			"Impacto Ecologico: " + strconv.Itoa(engineer.Plan.Impact(w.Map)),
		}
	}
	return []string{
		w.verdictLine(),
		"Instantes consumidos: " + steps,
		"Consumo Energia Ingeniero: " + engineerUsed,
		"Consumo Energia Tecnico:   " + technicianUsed,
		"Impacto Ecologico: " + strconv.Itoa(w.Impact),
		"Longitud red tuberias: " + strconv.Itoa(len(w.Pipes)),
	}
}

func (w *World) verdictLine() string {
	switch {
	case !w.Success():
		return fmt.Sprintf("Nivel %d NO completado.", w.Case.Level)
	case w.Case.Level >= 5:
		return fmt.Sprintf("Nivel %d completado con Exito! Conexion de tuberias establecida.", w.Case.Level)
	}
	return fmt.Sprintf("Nivel %d completado con Exito!", w.Case.Level)
}

// fraction formats a number as C's %g does.
func fraction(x float64) string {
	if math.IsNaN(x) {
		return "-nan"
	}
	return strconv.FormatFloat(x, 'g', 6, 64)
}

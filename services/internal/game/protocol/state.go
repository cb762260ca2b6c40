package protocol

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	gamev1 "github.com/palestra-arena/palestra/proto/palestra/game/v1"
)

var endingPattern = regexp.MustCompile(`^[\p{Ll}\p{Lo}\d_]*$`)

const maxEndingLetters = 60

// checkState returns an error, in words for the game's author, if a state breaks the protocol.
func checkState(state *gamev1.State, d *gamev1.Definition) error {
	over := state.GetToAct() == 0
	switch ending := state.GetEnding(); {
	case state.GetToAct() > d.GetSeats():
		return fmt.Errorf("to_act is %d, but the match has %d seats", state.GetToAct(), d.GetSeats())
	case over && len(state.GetSeats()) == 0:
		return errors.New(`its last state has no "seats": to_act counts from 1, and 0 ends the match`)
	case !over && ending != "":
		return fmt.Errorf("it has the ending %.60q, but to_act is not 0", ending)
	case over && (utf8.RuneCountInString(ending) > maxEndingLetters || !endingPattern.MatchString(ending)):
		return fmt.Errorf(`the ending %.60q must be a short name in lower case, such as "four_in_a_row"`, ending)
	}
	if size := proto.Size(state.GetFrame()); size > maxFrameBytes {
		return fmt.Errorf("its frame has %d bytes, and the limit is %d KiB", size, maxFrameBytes>>10)
	}
	if err := checkView(state); err != nil {
		return err
	}
	return checkStandings(state, d)
}

func checkView(state *gamev1.State) error {
	if err := checkValue(state.GetView(), 0); err != nil {
		return fmt.Errorf("its view %w", err)
	}
	size := proto.Size(state.GetView()) + len(state.GetSnapshot())
	for _, move := range state.GetLegalMoves() {
		if err := checkValue(move, 0); err != nil {
			return fmt.Errorf("one of its legal moves %w", err)
		}
		size += proto.Size(move)
	}
	if size > maxViewBytes {
		const format = "its view, legal moves and snapshot have %d bytes together, and the limit is %d KiB"
		return fmt.Errorf(format, size, maxViewBytes>>10)
	}
	return nil
}

// checkValue returns an error, in words that can follow the value's name, unless it can be
// written as JSON. It lies inside depth other values.
func checkValue(value *structpb.Value, depth int) error {
	if depth > maxDepth {
		return fmt.Errorf("is nested more than %d deep", maxDepth)
	}
	if value != nil && value.GetKind() == nil {
		return errors.New("has a value of no kind")
	}
	if !isFinite(value.GetNumberValue()) {
		return errors.New("has a number that is not finite")
	}
	for _, item := range value.GetListValue().GetValues() {
		if err := checkValue(item, depth+1); err != nil {
			return err
		}
	}
	for _, field := range value.GetStructValue().GetFields() {
		if err := checkValue(field, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func isFinite(number float64) bool { return !math.IsNaN(number) && !math.IsInf(number, 0) }

func checkStandings(state *gamev1.State, d *gamev1.Definition) error {
	over := state.GetToAct() == 0
	count := len(state.GetSeats())
	oneForTeam := count == 1 && d.GetTeam()
	if count != 0 && count != int(d.GetSeats()) && !oneForTeam {
		return fmt.Errorf(`"seats" must have one entry for each of the %d seats, and it has %d`, d.GetSeats(), count)
	}
	for i, seat := range state.GetSeats() {
		if over && !d.GetTeam() && seat.GetRank() == 0 {
			return fmt.Errorf(
				"its last state gives seat %d no rank: ranks count from 1, and equal ones are a draw",
				i+1,
			)
		}
		for _, metric := range d.GetMetrics() {
			value, given := seat.GetMetrics()[metric.GetName()]
			switch {
			case over && !given:
				return fmt.Errorf("the metric %s, which game.yaml lists, is missing for seat %d in its last state",
					metric.GetName(), i+1)
			case !isFinite(value):
				return fmt.Errorf("the metric %s of seat %d is %v, which is not finite", metric.GetName(), i+1, value)
			}
		}
	}
	return nil
}

package viewer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/palestra-arena/palestra/internal/testkit/browser"
	"github.com/palestra-arena/palestra/referee"
	"github.com/palestra-arena/palestra/referee/knights"
	"github.com/palestra-arena/palestra/referee/knights/knightsgame"
	"github.com/palestra-arena/palestra/services/internal/game/knights/knightstest"
)

// expectBoard compares the record with where the knights stand on the screen, once
// they have stopped moving.
func expectBoard(t *testing.T, tab *browser.Tab, record *referee.Record, steps int) {
	t.Helper()
	shown := browser.Eval[[64]knights.ID](
		tab,
		`Promise.allSettled(document.getAnimations().map(a => a.finished)).then(() => {
		const board = Array(64).fill(0), field = document.querySelector(".field").getBoundingClientRect();
		for (const knight of document.querySelectorAll(".knight")) {
			const box = knight.getBoundingClientRect();
			let square = 8 * Math.round(8 * (box.y - field.y) / field.height) + Math.round(8 * (box.x - field.x) / field.width);
			if (document.querySelector(".flipped")) square = 63 - square;
			if (knight.checkVisibility({opacityProperty: true})) board[square] = Number(knight.textContent);
		}
		return board;
	})`,
	)
	position := stateAfter(record, steps).(*knightsgame.Game).Position()
	expect(t, "the ply", shownStep(tab), position.Ply())
	for square, id := range shown {
		expect(
			t,
			fmt.Sprintf("ply %d, square %v", position.Ply(), knights.Square(square)),
			id,
			position.At(knights.Square(square)),
		)
	}
	for player := knights.Player(1); player <= 2; player++ {
		expect(
			t,
			"captures",
			strings.Fields(tab.Text(fmt.Sprintf("#player-%d .captures", player)))[0],
			fmt.Sprint(position.Captures(player)),
		)
		expect(
			t,
			"material",
			strings.Fields(tab.Text(fmt.Sprint("#material-", player)))[0],
			fmt.Sprint(position.Knights(player).Count()),
		)
	}
}

func TestKnightsReplay(t *testing.T) {
	const opening = 4
	record := play(t, knightstest.PairedSpec(1, 0, seatFor("mcts:iterations=50"), seatFor("greedy")), nil)
	last := record.Len()
	tab := open(t, export(t, record))
	expect(t, "moves in the list", len(tab.Texts("#moves tbody tr")), opening+last)
	if winner := record.Result.GetWinner(); winner != 0 &&
		!strings.Contains(tab.Text("#verdict"), fmt.Sprintf("(player %d) wins", winner)) {
		t.Errorf("player %d won, and the page says %q", winner, tab.Text("#verdict"))
	}

	for _, steps := range []int{last, 1, last / 2, 2, last - 1} {
		scrub(tab, opening+steps)
		expectBoard(t, tab, record, steps)
		step := stepOf(record, steps)
		expect(t, "the note", browser.Eval[string](tab, "note.textContent"), step.GetAction().GetNote())
		expect(
			t,
			"the knight in the list",
			tab.Text("#moves [aria-current] .tag"),
			fmt.Sprint(step.GetAction().GetKnights().GetKnightId()),
		)
		expect(t, "squares of the last move", len(tab.Texts(".square.last")), 2)
	}
	tab.Press("f")
	expectBoard(t, tab, record, last-1)
}

func TestControls(t *testing.T) {
	record := play(t, knightstest.Spec(1, seatFor("greedy"), seatFor("random")), nil)
	firstCapture := 1
	for {
		if position := stateAfter(record, firstCapture).(*knightsgame.Game).Position(); position.Captures(1) > 0 {
			break
		}
		firstCapture++
	}
	tab := open(t, export(t, record)+"#step=7")
	expect(t, "the linked step", shownStep(tab), 7)
	for _, press := range []struct {
		keys string
		step int
	}{
		{kb.ArrowRight + kb.ArrowRight, 9}, {kb.ArrowLeft, 8}, {kb.End, record.Len()}, {kb.ArrowRight, record.Len()},
		{kb.Home, 0}, {kb.ArrowLeft, 0}, {"c", firstCapture},
	} {
		tab.Press(press.keys)
		expect(t, fmt.Sprintf("after %q", press.keys), shownStep(tab), press.step)
	}
	tab.Click("#moves tbody tr:nth-child(3)")
	tab.Until(`location.hash === "#step=3"`)
	browser.Eval[any](tab, `location.hash = "#step=5"`)
	awaitStep(tab, 5)

	scrub(tab, record.Len()-10)
	tab.Press(".... ")
	expect(t, "the speed", browser.Eval[string](tab, `document.querySelector("select").value`), "30")
	awaitStep(tab, record.Len())
	tab.Await("#play[title=Play]")
	tab.Press("?")
	tab.Await("dialog[open]")
}

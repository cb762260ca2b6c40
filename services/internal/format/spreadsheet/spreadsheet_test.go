package spreadsheet_test

import (
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/format/spreadsheet"
)

func TestOnlyFormulasAreChanged(t *testing.T) {
	for text, want := range map[string]string{
		"=cmd()": "'=cmd()", "+1+1": "'+1+1", "-1+1": "'-1+1", "@SUM(A1)": "'@SUM(A1)",
		"  =1": "'  =1", "\t=1": "'\t=1", "＝1": "'＝1", "ana;=1": "ana;'=1", `a;"=1"`: `a;'"=1"`,
		"-12.5": "-12.5", "-3,5": "-3,5", "": "", "mcts:c=1": "mcts:c=1", "Pérez-Gil": "Pérez-Gil",
	} {
		if got := spreadsheet.Cell(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestWrite(t *testing.T) {
	var out strings.Builder
	err := spreadsheet.Write(&out, [][]string{{"name", "elo"}, {`=A("x",1)`, "-7"}})
	if want := "name,elo\n\"'=A(\"\"x\"\",1)\",-7\n"; err != nil || out.String() != want {
		t.Errorf("got %q, %v; want %q", out.String(), err, want)
	}
}

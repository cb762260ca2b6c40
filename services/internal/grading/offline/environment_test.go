package offline_test

import (
	"os"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/internal/testkit/built"
	"github.com/palestra-arena/palestra/internal/testkit/need"
)

func TestAMissingPackageIsPutFirstAndItsZerosDoNotLast(t *testing.T) {
	needy := "import sys; sys.path.append(sys.prefix + '/lib')\nimport numerics\n" + python(t, 3)
	d := newWorkspace(t, map[string]string{
		"hw/assignment.yaml": shortBelkan, "list.csv": "name\nAbsent\nana\nbo\ncy\n",
		"class/ana/agent.py": needy, "class/bo/agent.py": needy + "# another\n", "class/cy/agent.py": python(t, 3),
	})
	d.must(d.command("python3", "-m", "venv", "--without-pip", "venv").Run())
	t.Setenv("PATH", d.path("venv/bin")+string(os.PathListSeparator)+os.Getenv("PATH"))

	const grade = "grade hw class --roster list.csv --out out --trust"
	const first = "2 of 3 submissions fail in the same way"
	const cause = "No module named 'numerics'; numerics is not among the submission's files, " +
		"and all else that it may import is the standard library and the SDK"
	d.expect(d.palestra(grade), "These need you:\n  "+first, cause+"\n  Absent: no submission")
	d.expect(d.read("out/summary.html"), "<ul><li>"+first)

	d.write("venv/lib/numerics.py", "")
	if output := d.palestra(grade); strings.Contains(output, first) || d.marks("out")["ana"].String() != "ok 40" {
		t.Errorf("with the package installed:\n%s", output)
	}
}

func TestAMissingCompilerGivesNoMarkUntilItIsSupplied(t *testing.T) {
	d := newWorkspace(t, map[string]string{
		"hw/assignment.yaml":   shortBelkan,
		"class/ana/agent.yaml": "build: absentc main.x\nrun: python3 bot.py", "class/ana/main.x": python(t, 3),
		"class/bo/agent.yaml": "build: \"echo 'sh: 1: absentc: not found'; exit 127\"\nrun: ./bot",
		"tools/bin/absentc":   "#!/bin/sh\ncp \"$1\" bot.py\n",
	})
	d.must(os.Chmod(d.path("tools/bin/absentc"), 0o755))
	const grade = "grade hw class --as class --out out --trust"
	output, err := d.command(built.Palestra(t), strings.Fields(grade)...).CombinedOutput()
	d.expect(string(output), "the agent calls absentc, which")
	marks := d.marks("out")
	if err == nil || marks["ana"].String() != "error none" || marks["bo"].String() != "build_failed 0" {
		t.Errorf("got %v and %v", marks, err)
	}
	d.palestra(grade + " --toolchain tools")
	if got := d.marks("out")["ana"].String(); got != "ok 40" {
		t.Errorf("with the compiler: %s", got)
	}
}

func TestAnAgentThatNeverStartsEarnsNoTournamentPoints(t *testing.T) {
	d := newWorkspace(t, map[string]string{
		"hw/assignment.yaml": "game: belkan\nsteps: 5\ntournament: {points: 10, maps: [{size: 20}]}\n",
		"class/ana/agent.py": python(t, 1), "class/bo/agent.py": "import absent\n" + python(t, 3),
		"class/cy/agent.py": python(t, 3, "raise ValueError"),
	})
	d.palestra("grade hw class --out out --trust")
	for student, want := range map[string]string{"ana": "ok 10", "bo": "no_start 0", "cy": "crashed 0"} {
		if got := d.marks("out")[student].String(); got != want {
			t.Errorf("%s: got %s, want %s", student, got, want)
		}
	}
}

func TestAStudentSeesTheStackOfAVisibleCrashOnly(t *testing.T) {
	need.Program(t, "g++")
	need.Program(t, "addr2line")
	d := newWorkspace(t, map[string]string{
		"hw/assignment.yaml": shortBelkan,
		"hw/hidden.yaml":     secret + "cases:\n- {points: 60, maps: [{size: 101}]}\n",
		"class/ana/jugador.cpp": `#include "comportamientos/comportamiento.hpp"
void en_visible(int* p) { *p = 1; }
void en_oculto(int* p) { *p = 2; }
struct ComportamientoJugador : Comportamiento {
  using Comportamiento::Comportamiento;
  Action think(Sensores) { (mapaResultado.size() < 101 ? en_visible : en_oculto)(nullptr); return actIDLE; }
};`,
	})
	d.palestra("grade hw class --as class --out out --trust")
	own := d.read("out/reports/ana/report.html")
	d.expect(own, "en_visible(int*) at jugador.cpp:2", "think(Sensores) at jugador.cpp:6")
	d.expect(d.read("out/staff/ana.html"), "en_oculto(int*) at jugador.cpp:3")
	if strings.Contains(own, "en_oculto") || strings.Contains(own, "jugador.cpp:3") {
		t.Errorf("the student's report tells of the hidden case:\n%s", own)
	}
}

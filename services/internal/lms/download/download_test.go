package download_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/palestra-arena/palestra/services/internal/game/builtin"
	"github.com/palestra-arena/palestra/services/internal/lms/download"
)

// zipped returns a zip of files that each hold their own name, unless it ends in .zip.
func zipped(t *testing.T, names ...string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range names {
		file, err := archive.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = file.Write(contents(t, name))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func contents(t *testing.T, name string) []byte {
	if strings.HasSuffix(name, ".zip") {
		return zipped(t, "wrapper/agent.py", "__MACOSX/wrapper/._agent.py")
	}
	return []byte(name)
}

func write(t *testing.T, path string, data []byte) string {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func unpacked(t *testing.T, names ...string) string {
	folder := filepath.Join(t.TempDir(), "download")
	for _, name := range names {
		write(t, filepath.Join(folder, name), contents(t, name))
	}
	return folder
}

func describe(location string, as download.Kind) string {
	d, err := download.Open(builtin.Catalog(), location, as)
	if err != nil {
		return err.Error()
	}
	defer d.Close()
	parts := []string{string(d.Kind)}
	for _, e := range d.Entries {
		words := []string{e.Name + "#" + e.Number}
		if e.Late {
			words = append(words, "late")
		}
		if b, err := e.Pack(); err != nil {
			words = append(words, "unreadable")
		} else {
			words = append(words, strings.Join(b.Names(), ","))
		}
		parts = append(parts, strings.Join(words, " "))
	}
	for _, stray := range d.Strays {
		parts = append(parts, "stray "+stray)
	}
	return strings.Join(parts, " | ")
}

func TestDownloadsPackedOrNot(t *testing.T) {
	for want, names := range map[string][]string{
		"moodle | Ana Pérez#71 agent.py | Bea#72 jugador.cpp,jugador.hpp | Eva#73 unreadable | Team# agent.py | by-email# agent.py": {
			"Ana Pérez_71_assignsubmission_file/p2.zip", "Ana Pérez_71_assignsubmission_onlinetext/onlinetext.html",
			"Bea_72_assignsubmission_file_/jugador.cpp", "Bea_72_assignsubmission_file_/jugador.hpp", "Bea_72_assignsubmission_file_/memoria.pdf",
			"Eva_73_assignsubmission_onlinetext/onlinetext.html", "Team_assignsubmission_file/agent.py", "by-email.zip", "__MACOSX/x",
		},
		"moodle | Ana#71 agent.py,my_lib.py": {"Ana_71_assignsubmission_file_agent.py", "Ana_71_assignsubmission_file_my_lib.py"},
		"moodle | Ana#71 agent.py":           {"course-p2-99/Ana_71_assignsubmission_file/agent.py"},
		"canvas | anon_x7Ab# late agent.py | eva#4023 unreadable | pérezana#4021 late jugador.cpp,jugador.hpp | team_1#4022 1_agent.py": {
			"pérezana_LATE_4021_99817_jugador-1.cpp", "pérezana_LATE_4021_99818_jugador.hpp", "team_1_4022_99819_1_agent.py",
			"eva_4023_link.html", "LATE_anon_x7Ab_99820_agent.zip",
		},
		"class | a.perez# agent.py | bea# agent.py | eva# eva.py | max# unreadable | stray roster.csv": {
			"a.perez.zip", "bea/deep/er/agent.py", "eva.py", "max.pdf", "roster.csv", ".DS_Store",
		},
		"class | ana# agent.py | bea# agent.py":                           {"entregas/ana/agent.py", "entregas/bea/agent.py"},
		"one | download# agent.py,helper.py":                              {"agent.py", "helper.py"},
		"one | download# README.md,bot.py":                                {"bot.py", "README.md", "notes.pdf"},
		"one | download# agent.yaml,lib/a.py":                             {"agent.yaml", "lib/a.py"},
		"one | download# doc/a.txt,src/bot.java":                          {"src/bot.java", "doc/a.txt"},
		"one | download# controller.py,search.py":                         {"controller.py", "search.py"},
		"one | download# jugador.cpp,search.cpp":                          {"jugador.cpp", "search.cpp"},
		"one | download# Comportamientos_Jugador/jugador.cpp,mapas/a.map": {"Comportamientos_Jugador/jugador.cpp", "mapas/a.map"},
	} {
		if got := describe(unpacked(t, names...), ""); got != want {
			t.Errorf("as a folder:\n got %s\nwant %s", got, want)
		}
		if got := describe(write(t, filepath.Join(t.TempDir(), "download.zip"), zipped(t, names...)), ""); got != want {
			t.Errorf("as a zip:\n got %s\nwant %s", got, want)
		}
	}
}

func TestWhatOnlyAFolderOrOnlyAZipCanBe(t *testing.T) {
	inFolder := func(name string, data []byte) string {
		return filepath.Dir(write(t, filepath.Join(t.TempDir(), name), data))
	}
	zipOf := func(names ...string) string {
		return write(t, filepath.Join(t.TempDir(), "ana.zip"), zipped(t, names...))
	}
	for _, c := range []struct {
		location string
		as       download.Kind
		want     string
	}{
		{unpacked(t, "ana/agent.py"), "", "class | ana# agent.py"},
		{zipOf("wrapper/agent.py"), "", "one | ana# agent.py"},
		{zipOf("bea/agent.py"), download.Class, "class | bea# agent.py"},
		{unpacked(t, "a/x.py", "b/y.py"), download.One, "one | download# a/x.py,b/y.py"},
		{zipOf("Ib\xa0\xa4ez_7_assignsubmission_file/agent.py"), "", "moodle | Ibáñez#7 agent.py"},
		{inFolder("all.zip", zipped(t, "Ana_7_assignsubmission_file/agent.py")), "", "moodle | Ana#7 agent.py"},
		{inFolder("ana.zip", []byte("PK\x03\x04 cut short")), "", "class | ana# unreadable"},
		{unpacked(t, "agent.py", "out/"+download.OutputMark, "out/sources/agent.py"), "", "one | download# agent.py"},
	} {
		if got := describe(c.location, c.as); got != c.want {
			t.Errorf(" got %s\nwant %s", got, c.want)
		}
	}
}

func TestALinkInASubmissionIsNotFollowed(t *testing.T) {
	folder := unpacked(t, "ana/agent.py", "bea/agent.py")
	err := os.Symlink(filepath.Join(folder, "bea", "agent.py"), filepath.Join(folder, "ana", "copy.py"))
	if err != nil {
		t.Skip(err)
	}
	if got, want := describe(folder, ""), "class | ana# unreadable | bea# agent.py"; got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

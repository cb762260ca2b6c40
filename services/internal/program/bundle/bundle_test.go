package bundle_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

// zipOf packs names and contents, given in turn. A name that ends in @ is a link.
func zipOf(files ...string) string {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for i := 0; i < len(files); i += 2 {
		name, link := strings.CutSuffix(files[i], "@")
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
		if link {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		entry, _ := writer.CreateHeader(header)
		fmt.Fprint(entry, files[i+1])
	}
	writer.Close()
	return out.String()
}

// tgzOf is zipOf for a tar. A name that ends in @ is a hard link.
func tgzOf(files ...string) string {
	var out bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	writer := tar.NewWriter(zipped)
	for i := 0; i < len(files); i += 2 {
		header := &tar.Header{Name: files[i], Mode: 0o755, Size: int64(len(files[i+1]))}
		if name, link := strings.CutSuffix(files[i], "@"); link {
			header = &tar.Header{Name: name, Typeflag: tar.TypeLink, Linkname: files[i+1]}
		}
		_ = writer.WriteHeader(header)
		fmt.Fprint(writer, files[i+1])
	}
	writer.Close()
	zipped.Close()
	return out.String()
}

// Stored results and specs hold such sums, so this one must never change.
const pinned = "72b49fa5616aa8c359bf9926d5459076c720c034a696f24862edf15d30bb3ad8"

func TestTheSameFilesGiveTheSameBundle(t *testing.T) {
	const main, helper = "import año\n", "x = 1\n"
	plain := zipOf("agent.py", main, "lib/año.py", helper)
	for name, archive := range map[string]string{
		"a zip":            plain,
		"in another order": zipOf("lib/", "", "lib/año.py", helper, "./agent.py", main),
		"from Windows":     zipOf(`Mi práctica\agent.py`, main, "Mi pr\xa0ctica\\lib\\a\xa4o.py", helper, `Mi práctica\Thumbs.db`, "x"),
		"in Latin-1":       zipOf("agent.py", main, "lib/a\xf1o.py", helper),
		"from macOS":       zipOf("a/b/agent.py", main, "a/b/lib/an\u0303o.py", helper, "__MACOSX/a/._agent.py", "x", "a/.DS_Store", "x"),
		"with clutter":     zipOf("a/agent.py", main, "a/lib/año.py", helper, "Memoria.PDF", "x", "a/.git/HEAD", "x", "a/.env", "x", "a/venv/bin/python@", "/bin/sh"),
		"a tgz":            tgzOf("./agent.py", main, "./lib/año.py", helper),
		"nested":           zipOf("memoria.pdf", "x", "entrega.tar.gz", tgzOf("code.zip", plain)),
	} {
		b, err := bundle.Open([]byte(archive))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if b.Sum() != pinned {
			t.Errorf("%s: got %s with %q", name, b.Sum(), b.Names())
		}
	}
	b, err := bundle.PackFS(
		fstest.MapFS{"agent.py": {Data: []byte(main), Mode: 0o755}, "lib/año.py": {Data: []byte(helper)}},
	)
	if err != nil || b.Spec() != "files:"+pinned {
		t.Fatalf("a folder: got %v (%v)", b, err)
	}
	archive, err := zip.NewReader(bytes.NewReader(b.Bytes()), int64(len(b.Bytes())))
	if err != nil {
		t.Fatal(err)
	}
	inZip, err := fs.ReadFile(archive, "lib/año.py")
	if kept, _ := b.File("lib/año.py"); err != nil || string(inZip) != helper || string(kept) != helper {
		t.Errorf("the file is %q in the zip and %q in memory (%v)", inZip, kept, err)
	}
}

// declaring returns a zip whose one file claims a size, and has no data to match.
func declaring(size uint64, flags uint16) string {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	entry, _ := writer.CreateRaw(
		&zip.FileHeader{Name: "agent.py", Flags: flags, CompressedSize64: 4, UncompressedSize64: size},
	)
	fmt.Fprint(entry, "data")
	writer.Close()
	return out.String()
}

func TestBadArchivesAreRefused(t *testing.T) {
	var many []string
	for i := range bundle.MaxFiles + 1 {
		many = append(many, fmt.Sprint(i, ".py"), "")
	}
	cases := []struct{ archive, want string }{
		{zipOf("../agent.py", ""), "lies outside"},
		{zipOf(`a\..\..\agent.py`, ""), "lies outside"},
		{zipOf("/tmp/agent.py", ""), "lies outside"},
		{zipOf(`C:\agent.py`, ""), "lies outside"},
		{zipOf("a.zip", zipOf("../agent.py", "")), `in "a.zip": "../agent.py" lies outside`},
		{tgzOf("../agent.py", ""), "lies outside"},
		{zipOf("agent.py@", "elsewhere"), "is a link"},
		{tgzOf("agent.py@", "elsewhere"), "is a link"},
		{zipOf("agent.py", "1", "./agent.py", "2"), "two different files"},
		{zipOf("a", "", "a/agent.py", ""), "both a file and a folder"},
		{zipOf("a\x00.py", ""), "cannot have"},
		{zipOf(strings.Repeat("a/", 300)+"agent.py", ""), "too long"},
		{zipOf("report.pdf", ""), "no files"},
		{zipOf("code.rar", ""), "pack it again"},
		{
			zipOf("a.zip", zipOf("b.zip", zipOf("c.zip", zipOf("d.zip", zipOf("agent.py", ""))))),
			"nested more than 3 deep",
		},
		{zipOf("agent.py", "text")[:40], "not a whole zip"},
		{"", "not a whole zip"},
		{declaring(4, 1), "password"},
		// This can only be refused by its header, before anything is unpacked.
		{declaring(1<<50, 0), "limit of 64 MiB"},
		{declaring(1, 0), "damaged"},
	}
	if !testing.Short() {
		half := strings.Repeat("\x00", bundle.MaxContentBytes/2+1)
		inner := tgzOf("skipped.pdf", half)
		cases = append(cases, []struct{ archive, want string }{
			{zipOf(many...), "limit of 5000 files"},
			{zipOf("a.py", half, "b.py", half), "limit of 64 MiB"},
			{zipOf("a.tgz", inner, "b.tgz", inner, "c.tgz", inner), "limit of 64 MiB"},
		}...)
	}
	for i, c := range cases {
		_, err := bundle.Open([]byte(c.archive))
		if !errors.Is(err, bundle.ErrRefused) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("case %d: got %v, want %s", i, err, c.want)
		}
	}
}

func TestAProgramBringsOnlyWhatItUses(t *testing.T) {
	folder := t.TempDir()
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"bot.py": "from palestra import run\nimport search\n# not like other\nopen('weights.json')", "search.py": "import table", "table.py": "",
		"palestra/__init__.py": "", "weights.json": "", "other.py": "", "search.js": "", "holiday/photo.jpg": "", "agent.yaml": "run: other",
		"jugador.cpp": `#include "../Comportamientos_Jugador/jugador.hpp"`, "jugador.hpp": `#include "nodo.h"`, "nodo.h": "", "nodo.cpp": "",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(folder, files); err != nil {
		t.Fatal(err)
	}
	for main, want := range map[string]string{
		"bot.py":      "agent.yaml bot.py palestra/__init__.py search.py table.py weights.json",
		"jugador.cpp": "agent.yaml jugador.cpp jugador.hpp nodo.cpp nodo.h",
		"other.py":    "other.py",
	} {
		b, err := bundle.Pack(filepath.Join(folder, main))
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(b.Names(), " "); got != want {
			t.Errorf("%s: got %s, want %s", main, got, want)
		}
		if settings, ok := b.File(bundle.Settings); ok && string(settings) != fmt.Sprintf("main: %q\n", main) {
			t.Errorf("%s: the settings are %q", main, settings)
		}
	}

	if err := os.Symlink("other.py", filepath.Join(folder, "link.py")); err != nil {
		t.Fatal(err)
	}
	_, err := bundle.Pack(folder)
	if !errors.Is(err, bundle.ErrRefused) || !strings.Contains(err.Error(), `"link.py" is a link`) {
		t.Errorf("a folder with a link: got %v", err)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add([]byte(rarOf("agent.py", "x")))
	f.Add([]byte(sample(f, "stored.7z")))
	f.Add([]byte(zipOf("a/agent.py", "x", "a/b/c", "y")))
	f.Add([]byte(tgzOf("a.zip", zipOf("agent.py", "x"))))
	f.Fuzz(func(t *testing.T, archive []byte) {
		b, err := bundle.Open(archive)
		if err != nil {
			if !errors.Is(err, bundle.ErrRefused) {
				t.Fatalf("%v is not a refusal", err)
			}
			return
		}
		for _, name := range b.Names() {
			if !fs.ValidPath(name) {
				t.Fatalf("%q was let in", name)
			}
		}
		if again, err := bundle.Open(b.Bytes()); err != nil || again.Sum() != b.Sum() {
			t.Fatalf("a bundle does not open as itself (%v)", err)
		}
	})
}

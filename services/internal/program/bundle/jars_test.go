package bundle_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
)

func TestAJavaFileBringsTheJarsThatItUses(t *testing.T) {
	jar := func(class string) *fstest.MapFile {
		var data bytes.Buffer
		archive := zip.NewWriter(&data)
		if _, err := archive.Create(class); err != nil || archive.Close() != nil {
			t.Fatal(err)
		}
		return &fstest.MapFile{Data: data.Bytes()}
	}
	folder := filepath.Join(t.TempDir(), "downloads")
	err := os.CopyFS(folder, fstest.MapFS{
		"Bot.java":     {Data: []byte("import org.json.Parser;\nclass Bot { Helper helper; }")},
		"json-2.1.jar": jar("org/json/Parser.class"),
		"bare.jar":     jar("Helper.class"),
		"libs/any.jar": jar("a/B.class"),
		"game.jar":     jar("org/game/Parser.class"),
		"damaged.jar":  {Data: []byte("PK")},
	})
	if err != nil {
		t.Fatal(err)
	}
	b, err := bundle.Pack(filepath.Join(folder, "Bot.java"))
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(b.Names(), " "); got != "Bot.java agent.yaml bare.jar json-2.1.jar libs/any.jar" {
		t.Errorf("the files are %s", got)
	}
}

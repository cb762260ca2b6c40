package recipe_test

import (
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/palestra-arena/palestra/services/internal/program/bundle"
	"github.com/palestra-arena/palestra/services/internal/program/recipe"
)

// programs returns what a build command calls, beside some files given as names and texts.
func programs(t *testing.T, build string, files ...string) ([]string, error) {
	folder := fstest.MapFS{"agent.yaml": {Data: []byte("run: ./bot\nbuild: " + strconv.Quote(build))}}
	for i := 0; i < len(files); i += 2 {
		folder[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	b, err := bundle.PackFS(folder)
	if err != nil {
		t.Fatal(err)
	}
	r, err := recipe.Detect(b, nil, recipe.Options{})
	return recipe.Programs(b, r), err
}

func TestProgramsAreThoseThatCommandsCall(t *testing.T) {
	for _, c := range []struct {
		build string
		files []string
		want  string
	}{
		{`A=1 rustc -O main.rs && "strip" bot`, nil, "rustc strip"},
		{`echo "sh: 1: rustc: not found; ghc"; exit 127 # cargo`, nil, "echo exit"},
		{`exec /usr/bin/env -i A=1 timeout 5 /usr/bin/ghc x`, nil, "/usr/bin/ghc"},
		{`/home/me/bin/ghc x; $CC x; ./made`, nil, ""},
		{`sh -c 'cd src; zig build'`, nil, "sh cd zig"},
		{`bash -e b.sh`, []string{"b.sh", "if true; then\r\n  kotlinc x\r\nfi\r\n./b.sh\r\n"}, "bash true kotlinc"},
		{`tools/b`, []string{"tools/b", "#!/bin/sh\n./b; nim c x"}, "/bin/sh nim"},
		{`true`, []string{"bot", "#!/usr/bin/env ruby\nputs 1", "unused.sh", "ghc x"}, "true ruby"},
		{`make`, []string{"Makefile", "RC := rustc -O\nbot: x\n\t@$(RC) \\\n\t  main.rs\n"}, "make rustc"},
	} {
		if got, err := programs(t, c.build, c.files...); err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s calls %q, want %q (%v)", c.build, got, c.want, err)
		}
	}
}

func FuzzPrograms(f *testing.F) {
	f.Add("sh b.sh; make", "X = sh b.sh\na:\n\t$(X) $(\n")
	f.Add("./b.sh", "#!./b.sh\n")
	f.Add("sh b.sh", strings.Repeat("$(", 10_000))
	f.Fuzz(func(t *testing.T, build, script string) {
		found, _ := programs(t, build, "b.sh", script, "Makefile", script)
		for _, program := range found {
			if strings.ContainsAny(program, " \n$;'\"") || strings.HasPrefix(program, "-") {
				t.Errorf("%q is not a program's name", program)
			}
		}
	})
}

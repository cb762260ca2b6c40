package viewer

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

// The scripts import and export in these two ways only.
var (
	importLine = regexp.MustCompile(`(?m)^import (\{[\w\s,]+\}) from "(\.[^"]+)";`)
	exportLine = regexp.MustCompile(`(?m)^export ((?:const|class|function|async function) (\w+))`)
)

// link joins an ES module and all that it imports into one script. A page that is
// one file cannot import, and this spares Palestra a build step.
func link(files fs.FS, entry string) (string, error) {
	var script strings.Builder
	script.WriteString("const modules = {};\n")
	begun := map[string]bool{}

	var add func(name string) error
	add = func(name string) error {
		if begun[name] {
			return nil
		}
		begun[name] = true
		source, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		body := string(source)
		for _, match := range importLine.FindAllStringSubmatch(body, -1) {
			imported := path.Join(path.Dir(name), match[2])
			if err := add(imported); err != nil {
				return err
			}
			body = strings.Replace(body, match[0], fmt.Sprintf("const %s = modules[%q];", match[1], imported), 1)
		}
		var exports []string
		for _, match := range exportLine.FindAllStringSubmatch(body, -1) {
			exports = append(exports, match[2])
		}
		fmt.Fprintf(&script, "modules[%q] = (() => {\n%s\nreturn { %s };\n})();\n",
			name, exportLine.ReplaceAllString(body, "$1"), strings.Join(exports, ", "))
		return nil
	}
	err := add(entry)
	return script.String(), err
}
